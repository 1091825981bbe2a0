f = 'testdata/tree/a.txt'; [File.read(f), File.read(f, 3, 4), File.readlines(f, chomp: true), File.foreach(f).first(1), File.size(f), IO.binread(f).encoding]
# => ["one\ntwo\n\nlast", "two", ["one", "two", "", "last"], ["one\n"], 13, #<Encoding:ASCII-8BIT>]
File.open('testdata/tree/a.txt') { |f| [f.gets, f.read(2), f.each_line.to_a, f.eof?, f.gets] }
# => ["one\n", "tw", ["o\n", "\n", "last"], true, nil]
f = File.open('testdata/tree/a.txt', 'r') { |file| file }; f.read
# !> IOError: closed stream
%w[a.txt sub sub/empty.txt none a.txt/].map { |n| f = "testdata/tree/#{n}"; [File.exist?(f), File.file?(f), Dir.exist?(f), File.zero?(f)] }
# => [[true, true, false, false], [true, false, true, false], [true, true, false, true], [false, false, false, false], [false, false, false, false]]
File.read('testdata/none')
# !> Errno::ENOENT: No such file or directory @ rb_sysopen - testdata/none
File.read('testdata/tree')
# !> Errno::EISDIR: Is a directory @ io_fread - testdata/tree
[Dir.glob('testdata/tree/**/*.txt'), Dir['{sub,a}*', base: 'testdata/tree'], Dir.children('testdata/tree').sort, Pathname('testdata/tree').glob('*/*')]
# => [["testdata/tree/a.txt", "testdata/tree/sub/empty.txt"], ["sub", "a.txt"], ["a.txt", "sub"], [#<Pathname:testdata/tree/sub/empty.txt>]]
p = Pathname('testdata/tree'); [p.children.sort, (p + 'a.txt').readlines.size, p.directory?, (p / 'sub/..').realpath == p.expand_path]
# => [[#<Pathname:testdata/tree/a.txt>, #<Pathname:testdata/tree/sub>], 4, true, true]
