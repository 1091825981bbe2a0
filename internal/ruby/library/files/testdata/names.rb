['', '/', 'a', '/a/', 'a//b//', '//a/b', '.rc', 'a.tar.gz', 'a.', '..', 'a.b/c'].map { |n| [File.dirname(n), File.basename(n), File.extname(n), File.basename(n, '.*')] }
# => [[".", "", "", ""], ["/", "/", "", "/"], [".", "a", "", "a"], ["/", "a", "", "a"], ["a", "b", "", "b"], ["/a", "b", "", "b"], [".", ".rc", "", ".rc"], [".", "a.tar.gz", ".gz", "a.tar"], [".", "a.", ".", "a"], [".", "..", "", ".."], ["a.b", "c", "", "c"]]
[File.join, File.join('a/', '/b', ['c', '']), File.join('', 'a'), File.join('a//', 'b'), File.join(Pathname('a'), 'b'), File.dirname('/a/b/c', 2)]
# => ["", "a/b/c/", "/a", "a//b", "a/b", "/a"]
File.join('a', nil)
# !> TypeError: no implicit conversion of nil into String
[File.expand_path('../c', '/a/b'), File.expand_path('/../a/./'), File.expand_path('a') == "#{Dir.pwd}/a"]
# => ["/a/c", "/a", true]
[File.fnmatch?('*', 'a/b'), File.fnmatch?('*', '.a'), File.fnmatch?('*', 'a/b', File::FNM_PATHNAME), File.fnmatch?('**/[a-c]?', 'x/y/bb', File::FNM_PATHNAME), File.fnmatch?('{a,b}', 'a', File::FNM_EXTGLOB)]
# => [true, false, false, true, true]
[%w[/a b], %w[/a/ ../../b], %w[a ..], %w[a/b ./../c/../d], %w[. a], %w[.. ..], %w[a /b], %w[a/ .], %w[a b/]].map { |a, b| (Pathname(a) + b).to_s }
# => ["/a/b", "/b", ".", "a/c/../d", "a", "../..", "/b", "a", "a/b/"]
p = Pathname.new('/a/b.rb'); [p, p.parent, p.basename('.rb'), p.sub_ext('.c'), p.ascend.to_a, p.each_filename.to_a, p.relative_path_from('/a/c/d'), p.split]
# => [#<Pathname:/a/b.rb>, #<Pathname:/a>, #<Pathname:b>, #<Pathname:/a/b.c>, [#<Pathname:/a/b.rb>, #<Pathname:/a>, #<Pathname:/>], ["a", "b.rb"], #<Pathname:../../b.rb>, [#<Pathname:/a>, #<Pathname:b.rb>]]
[Pathname('a/./b/../c/').cleanpath, Pathname('a/b').descend.to_a, Pathname('/').root?, Pathname('a') == Pathname('a'), Pathname('a/b') <=> Pathname('a.b')]
# => [#<Pathname:a/c>, [#<Pathname:a>, #<Pathname:a/b>], true, true, -1]
Pathname('/a').relative_path_from('b')
# !> ArgumentError: different prefix: "/" and "b"
