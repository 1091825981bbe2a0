s = StringScanner.new("12 héllo"); [s.scan(/\d+/), s.scan(/\d+/), s.skip(/\s+/), s.check(/h./), s.match?(/h./), s.pos, s.rest]
# => ["12", nil, 1, "hé", 3, 3, "héllo"]
s = StringScanner.new("a=1; b=2"); [s.scan_until(/;/), s.pre_match, s.matched, s.post_match, s.skip_until(/=/), s.exist?(/2/)]
# => ["a=1;", "a=1", ";", " b=2", 3, 1]
s = StringScanner.new("ab"); s.scan(/(?<x>a)(?<y>z)?/); [s[0], s[1], s[2], s[:x], s[-2], s[9], s.captures, s.values_at(0, 1), s.size]
# => ["a", "a", nil, "a", "a", nil, ["a", ""], ["a", "a"], 3]
s = StringScanner.new("ab"); s.scan(/a/); s[:nope]
# !> IndexError: undefined group name reference: nope
s = StringScanner.new("éa"); [s.getch, s.pos, s.charpos, s.get_byte, s.getch, s.eos?, s.matched?]
# => ["é", 2, 1, "a", nil, true, false]
s = StringScanner.new("ab\ncd"); s.getch; [s.check(/^b/), s.check(/\Ab/), s.check(/(?<=a)b/), s.bol?, s.scan_until(/\n/), s.bol?]
# => ["b", "b", nil, false, "b\n", true]
s = StringScanner.new("ab", fixed_anchor: true); s.getch; [s.check(/\Ab/), s.check(/(?<=a)b/)]
# => [nil, "b"]
s = StringScanner.new("test string"); [s.scan("te"), s.scan("x"), s.peek(3), s.inspect, (s.pos = -2), s.inspect, s.terminate.inspect]
# => ["te", nil, "st ", "#<StringScanner 2/11 \"te\" @ \"st st...\">", -2, "#<StringScanner 9/11 \"... stri\" @ \"ng\">", "#<StringScanner fin>"]
s = StringScanner.new("abc"); s.scan(/ab/); [s.unscan.pos, s.matched, s.rest_size, s.check_until(/c/), s.matched_size]
# => [0, nil, 3, "abc", 1]
StringScanner.new("abc").unscan
# !> StringScanner::Error: unscan failed: previous match record not exist
StringScanner.new("abc").pos = 4
# !> RangeError: index out of range
StringScanner.new("abc").scan_until("b")
# !> TypeError: wrong argument type String (expected Regexp)
StringScanner.new(1)
# !> TypeError: no implicit conversion of Integer into String
s = StringScanner.new(+"a"); s << "b"; [s.scan_full(/a/, false, false), s.search_full(/b/, true, true), (s.string = "c"), s.rest]
# => [1, "ab", "c", "c"]
s = StringScanner.new("word " * 2000); count = 0; count += 1 while s.scan(/\w+ /); count
# => 2000
