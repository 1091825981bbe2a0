{ 'a' => [1, { 'b' => nil, 'c' => [] }, [2, [3]]], 'h' => { 'e' => {} }, s: :t }.to_yaml
# => "---\na:\n- 1\n- b:\n  c: []\n- - 2\n  - - 3\nh:\n  e: {}\n:s: :t\n"
[nil, '', 1, 'a', [], {}].map(&:to_yaml)
# => ["---\n", "--- ''\n", "--- 1\n", "--- a\n", "--- []\n", "--- {}\n"]
%w[on No null ~ 0644 089 1_000 1,5 1:30 1e3 1.0 2024-01-31 2024-02-31 y n Y << :a a: a:b /a -a - @ é it's "q" a#b].to_yaml
# => "---\n- 'on'\n- 'No'\n- 'null'\n- \"~\"\n- '0644'\n- '089'\n- '1_000'\n- '1,5'\n- '1:30'\n- 1e3\n- '1.0'\n- '2024-01-31'\n- 2024-02-31\n- \"y\"\n- \"n\"\n- Y\n- !!str '<<'\n- \":a\"\n- 'a:'\n- a:b\n- \"/a\"\n- \"-a\"\n- \"-\"\n- \"@\"\n- é\n- it's\n- '\"q\"'\n- a#b\n"
['a: b', 'a #b', ' a', 'a ', "a\tb", "\e[0m", '😀', "a\u0085b", "a\u2028b", '%{"x"}', '? a'].to_yaml
# => "---\n- 'a: b'\n- 'a #b'\n- \" a\"\n- 'a '\n- \"a\\tb\"\n- \"\\e[0m\"\n- \"\\U0001F600\"\n- \"a\\Nb\"\n- 'a\u2028  b'\n- '%{\"x\"}'\n- \"? a\"\n"
["a\n", "a\n\n", "a\nb", "a\nb\n", " a\nb", "a \nb", "a\n b\n\n\n"].to_yaml
# => "---\n- 'a\n\n  '\n- \"a\\n\\n\"\n- |-\n  a\n  b\n- |\n  a\n  b\n- |2-\n   a\n  b\n- \"a \\nb\"\n- |+\n  a\n   b\n\n\n...\n"
{ 'k' => 'word ' * 30 + 'end', 'q' => '/word  ' * 20, 's' => "it's: " * 20 }.to_yaml
# => "---\nk: word word word word word word word word word word word word word word word word\n  word word word word word word word word word word word word word word end\nq: \"/word  /word  /word  /word  /word  /word  /word  /word  /word  /word  /word  /word\n  \\ /word  /word  /word  /word  /word  /word  /word  /word  \"\ns: 'it''s: it''s: it''s: it''s: it''s: it''s: it''s: it''s: it''s: it''s: it''s: it''s:\n  it''s: it''s: it''s: it''s: it''s: it''s: it''s: it''s: '\n"
{ 'k' * 129 => 1, "a\nb" => 2, [1] => { 2 => 3 }, [] => 4, nil => 5, '' => 6 }.to_yaml
# => "---\n? kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk\n: 1\n? |-\n  a\n  b\n: 2\n? - 1\n: 2: 3\n[]: 4\n! '': 5\n'': 6\n"
[1.0, 1e20, 1.0 / 0, -1.0 / 0, 0.0 / 0, 2**70, :'', :'a: b', true].to_yaml
# => "---\n- 1.0\n- 1.0e+20\n- .inf\n- -.inf\n- .nan\n- 1180591620717411303424\n- !ruby/symbol\n- ! ':a: b'\n- true\n"
a = [1]; h = {}; s = 'x'; { 'a' => a, 'h' => h, 'again' => [h, a, s, s], h => 1 }.to_yaml
# => "---\na: &2\n- 1\nh: &1 {}\nagain:\n- *1\n- *2\n- x\n- x\n*1 : 1\n"
a = []; a << a; a.to_yaml
# => "--- &1\n- *1\n"
["\xff\x00".b, 'plain'.b].to_yaml
# => "---\n- !binary |-\n  /wA=\n- plain\n"
"\xff".to_yaml
# !> ArgumentError: invalid byte sequence in UTF-8
'0x_'.to_yaml
# !> ArgumentError: invalid value for Integer(): "0x"
{ 'a' => [{ 'b' => [1], 'c' => "x\ny" }] }.to_yaml(indentation: 4)
# => "---\na:\n-   b:\n    - 1\n    c: |-\n        x\n        y\n"
['word ' * 9 + 'end', 'short'].to_yaml(line_width: 20)
# => "---\n- >-\n  word word word word\n  word word word word\n  word end\n- short\n"
['word ' * 30 + 'end'].to_yaml(line_width: -1)
# => "---\n- word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word end\n"
1.to_yaml(line_width: -2)
# !> ArgumentError: Invalid line_width -2, must be non-negative or -1 for unlimited.
[1, { a: nil, 'b' => [] }].to_yaml(canonical: true, header: true)
# => "%YAML 1.1\n---\n[\n  ! \"1\",\n  {\n    ? ! \":a\"\n    : !!null \"\",\n    ? \"b\"\n    : [],\n  },\n]\n"
Point = Struct.new(:x); class Box; def initialize = @size = 1; end; [Point.new(1), Box.new, Object.new, 1...2, /a b/i, String].to_yaml
# => "---\n- !ruby/struct:Point\n  x: 1\n- !ruby/object:Box\n  size: 1\n- !ruby/object {}\n- !ruby/range\n  begin: 1\n  end: 2\n  excl: true\n- !ruby/regexp /a b/i\n- !ruby/class 'String'\n"
[Set[1], OpenStruct.new(a: 1), Pathname.new('/a')].to_yaml
# => "---\n- !ruby/object:Set\n  hash:\n    1: true\n- !ruby/object:OpenStruct\n  a: 1\n- !ruby/object:Pathname\n  path: \"/a\"\n"
[Time.utc(2024, 1, 2, 3, 4, 5), Time.at(0).localtime(3600), Date.new(2024, 1, 31)].to_yaml
# => "---\n- 2024-01-02 03:04:05.000000000 Z\n- 1970-01-01 01:00:00.000000000 +01:00\n- 2024-01-31\n"
YAML.dump({ 'a' => 1 }, StringIO.new).string + YAML.dump_stream(1, nil, [2])
# => "---\na: 1\n--- 1\n---\n---\n- 2\n"
YAML.safe_dump({ a: 1 })
# !> Psych::DisallowedClass: Tried to dump unspecified class: Symbol
a = []; YAML.safe_dump([a, a])
# !> Psych::BadAlias: Tried to dump an aliased object
