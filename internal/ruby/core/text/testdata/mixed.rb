[String.new.encoding, String.new("a").encoding, String.new(encoding: "UTF-8").encoding, (String.new << "é").encoding]
# => [#<Encoding:ASCII-8BIT>, #<Encoding:UTF-8>, #<Encoding:UTF-8>, #<Encoding:UTF-8>]
[("a".b + "é").encoding, ("é" + "a".b).encoding, ("\xFF".b + "a").encoding, "é" == "é".b, "a" == "a".b]
# => [#<Encoding:UTF-8>, #<Encoding:UTF-8>, #<Encoding:ASCII-8BIT>, false, true]
"é" + "\xFF".b
# !> Encoding::CompatibilityError: incompatible character encodings: UTF-8 and ASCII-8BIT
["é".encode("ISO-8859-1").dup.encoding, "é".encode("ISO-8859-1").encode("UTF-8"), "é".encode("UTF-16LE").reverse.encoding]
# => [#<Encoding:ISO-8859-1>, "é", #<Encoding:UTF-16LE>]
[Encoding::UTF_8, Encoding::BINARY.name, Encoding.find("ascii"), Encoding.default_external, Encoding.compatible?("é", "\xFF".b)]
# => [#<Encoding:UTF-8>, "ASCII-8BIT", #<Encoding:US-ASCII>, #<Encoding:UTF-8>, nil]
"\xFF" =~ /a/
# !> ArgumentError: invalid byte sequence in UTF-8
"\xFF".split(",")
# !> ArgumentError: invalid byte sequence in UTF-8
"a\xFFb\xE2\x82".scrub { |bytes| "<#{bytes.unpack1("H*")}>" }
# => "a<ff>b<e282>"
%w[upcase! strip! clear succ! reverse! chomp! squeeze!].map { |name| "ab".freeze.send(name) rescue $!.message }
# => ["can't modify frozen String: \"ab\"", "can't modify frozen String: \"ab\"", "can't modify frozen String: \"ab\"", "can't modify frozen String: \"ab\"", "can't modify frozen String: \"ab\"", "can't modify frozen String: \"ab\"", "can't modify frozen String: \"ab\""]
"a".freeze << "b"
# !> FrozenError: can't modify frozen String: "a"
"a".freeze.gsub!(/x/, "")
# !> FrozenError: can't modify frozen String: "a"
s = +"ab"; s.concat(s, s); s.prepend(s, "-")
# => "ababab-ababab"
s = +"abc"; s.gsub(/b/) { s << "x" }
# !> RuntimeError: string modified
"a1b22".gsub(/\d+/).to_a
# => ["1", "22"]
"a1b2".gsub(/(\d)/) { "x" =~ /x/; "-" } + $1
# => "a-b-2"
"ab".scan(/(.)/) { |groups| groups }; [$~, $`, $']
# => [#<MatchData "b" 1:"b">, "a", ""]
case :abc when /b(.)/ then $1 end
# => "c"
[/a/ === 1, /a/ =~ nil, /a/.match?(nil), /a/.match("ba") { |m| m.begin(0) }, Regexp.last_match(0)]
# => [false, nil, false, 1, "a"]
[Regexp.union, Regexp.union("a.b", /c/i), Regexp.union(%w[a |]), Regexp.new("a", true), Regexp.new("a/", 6), Regexp.escape(:"a b")]
# => [/(?!)/, /a\.b|(?i-mx:c)/, /a|\|/, /a/i, /a\//mx, "a\\ b"]
Regexp.new("(")
# !> RegexpError: end pattern with unmatched parenthesis: /(/
Regexp.new(nil)
# !> TypeError: no implicit conversion of nil into String
/#{/a|b/i}c/.source
# => "(?i-mx:a|b)c"
[:a <=> :b, :a <=> "a", :abc[1], :abc.upcase, :a.succ, :abc.start_with?("a"), :a.casecmp?(:A), :abc =~ /c/, :é.size]
# => [-1, nil, "b", :ABC, :b, true, true, 2, 1]
[:"a b", :a?, :"a?b", :[]=, :"=", :@a, :"@1", :$1, :"9", :"", :A, :"a::b", :é]
# => [:"a b", :a?, :"a?b", :[]=, :"=", :@a, :"@1", :$1, :"9", :"", :A, :"a::b", :é]
o = Object.new; def o.to_str = "x"; ["a" + o, "axb".split(o), "x" <=> o, String.try_convert(o), String.try_convert(1)]
# => ["ax", ["a", "b"], 0, "x", nil]
o = Object.new; def o.to_s = "text"; def o.to_i = 7; def o.to_f = 0.5; format("%s %d %.1f", o, o, o)
# => "text 7 0.5"
["%s-%s" % %w[a b], "%<a>05.1f %{b}" % { a: 1, b: nil }, "%{x}" % Hash.new("default"), "%s" % nil, "%s" % { a: 1 }]
# => ["a-b", "001.0 ", "default", "", "{:a=>1}"]
"%{x}" % { "x" => 1 }
# !> KeyError: key{x} not found
class Name < String; end; [Name.new("a").upcase.class, Name.new("a").to_s.class, Name.new("a").dup.class]
# => [String, String, Name]
[65.chr, 233.chr, 233.chr("UTF-8"), 0x1F600.chr(Encoding::UTF_8), (256.chr rescue $!.message)]
# => ["A", "\xE9", "é", "😀", "256 out of char range"]
"xxxx" * (2**62)
# !> ArgumentError: argument too big
Encoding.new
# !> NoMethodError: undefined method `new' for Encoding:Class
%w[0x1f -0x1f +0x1.8p1].map(&:to_f)
# => [0.0, -31.0, 3.0]
s = +"a"; "#{s}#{s << "b"}#{s.size}#{s.replace("c")}"
# => "cc2c"
["".delete(2), [].zip(2)]
# => ["", []]
