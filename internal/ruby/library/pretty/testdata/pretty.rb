require 'pp'; [1, { 'a' => [:b] }].pretty_inspect
# => "[1, {\"a\"=>[:b]}]\n"
require 'pp'; { 'name' => 'x' * 40, 'list' => (1..30).to_a, 'inner' => { 'a' => 'y' * 70, 'b' => [] }, 'text' => "#{'z' * 50}\n" * 2 }.pretty_inspect
# => "{\"name\"=>\"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\",\n \"list\"=>\n  [1,\n   2,\n   3,\n   4,\n   5,\n   6,\n   7,\n   8,\n   9,\n   10,\n   11,\n   12,\n   13,\n   14,\n   15,\n   16,\n   17,\n   18,\n   19,\n   20,\n   21,\n   22,\n   23,\n   24,\n   25,\n   26,\n   27,\n   28,\n   29,\n   30],\n \"inner\"=>\n  {\"a\"=>\n    \"yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy\",\n   \"b\"=>[]},\n \"text\"=>\n  \"zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz\\n\" +\n  \"zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz\\n\"}\n"
require 'pp'; (70..78).map { |n| [['a' * (n - 5), 1]].pretty_inspect.count("\n") }
# => [1, 1, 1, 1, 1, 1, 2, 2, 2]
require 'pp'; PP.pp([[1, 2], [3, 4]], +'', 10)
# => "[[1, 2],\n [3, 4]]\n"
