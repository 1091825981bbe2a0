require 'shellwords'; ['', 'a b', "é'\n", 'a=b,c:d@e+~', 5].map { |word| Shellwords.escape(word) }
# => ["''", "a\\ b", "\\é\\''\n'", "a\\=b,c:d@e+\\~", "5"]
require 'shellwords'; [%q(a 'b c' "d \" \x" e\ f ''), '  ', "a\\\nb", 'a\\'].map(&:shellsplit)
# => [["a", "b c", "d \" \\x", "e f", ""], [], ["a\\\nb"], ["a\\"]]
require 'shellwords'; [['a b', 1].shelljoin, Shellwords.shelljoin([])]
# => ["a\\ b 1", ""]
require 'shellwords'; Shellwords.split("a 'b")
# !> ArgumentError: Unmatched quote: "a 'b"
'a'.respond_to?(:shellescape)
# => false
require 'shellwords'; Shellwords.split('a é').map { |word| word.encoding.to_s }
# => ["ASCII-8BIT", "UTF-8"]
