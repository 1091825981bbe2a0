# Lists the names that Ruby 3.1 has, as a heading and then sorted lines of a key, a tab and an entry:
#
#   A::B         its superclass, "module", or "= C" if it is another name for C
#   A::          the other constants of A
#   A#, A.       the public instance methods and class methods that A adds
#   A#private    the private ones
#   require      the standard libraries
#
# Usage: ruby --disable-did_you_mean --disable-error_highlight list.rb > standard.txt
-> do
  preloaded = %w[json yaml set ipaddr digest digest/md5 digest/sha1 digest/sha2 base64 cgi uri pathname time resolv openssl
                 securerandom erb ostruct stringio strscan zlib forwardable singleton etc socket date timeout pp]
  others = %w[shellwords fileutils tempfile tmpdir open3 open-uri net/http logger csv find benchmark bigdecimal delegate
              English io/console monitor optparse pstore tsort weakref syslog ripper observer fcntl pty nkf getoptlong]
  shared = [Kernel, Comparable, Enumerable]
  lines = {}
  list = ->(key, names) { lines[key] ||= " #{names.sort.join(' ')} " }
  added = lambda do |mod, above|
    names = mod.instance_methods - (above ? above.instance_methods : [])
    names.reject { |name| !shared.include?(mod) && shared.include?(mod.instance_method(name).owner) }
  end
  visit = lambda do |owner, with_methods, seen|
    values = []
    owner.constants(false).each do |name|
      path = owner == Object ? name.to_s : "#{owner.name}::#{name}"
      next if path.match?(/\A(RubyVM::|Ripper::|Gem::(?!Version|Requirement|\w*Error)|Psych::(Nodes|Visitors|JSON)::)/)
      mod = begin
        owner.const_get(name, false)
      rescue ScriptError, StandardError
        next
      end
      next values << name unless mod.is_a?(Module) && mod.name
      next lines[path] = "= #{mod.name}" unless mod.name == path

      above = mod.is_a?(Class) ? mod.ancestors.grep(Class).drop(1).find(&:name) : nil
      lines[path] = mod.is_a?(Class) ? (above || Object).name : 'module'
      if with_methods.call(path)
        inherited = [Object, Numeric, Module, Exception].find { |base| base != mod && mod < base } if above
        inherited = above if above && (above <= Exception || mod == Object || mod == Class)
        list.call("#{path}#", added.call(mod, inherited) | mod.instance_methods(false))
        list.call("#{path}.", mod.singleton_methods)
        list.call("#{path}#private", mod.private_instance_methods(false)) if [Kernel, Module, Class, Object].include?(mod)
      end
      visit.call(mod, with_methods, seen) if seen.add?(mod)
    end
    list.call("#{owner.name}::", values)
  end

  $VERBOSE = nil
  preloaded.each { |name| require name }
  visit.call(Object, ->(path) { path.count(':') <= 4 && !path.match?(/\A(Resolv::DNS|OpenSSL::(ASN1|X509|SSL))::/) }, Set[Object])
  # What these libraries add to the core classes counts too, such as BigDecimal() and Array#to_csv. Shellwords is built.
  require 'shellwords'
  extensions = -> do
    [Array, Float, Integer, NilClass, String].to_h { |core| ["#{core}#", core.instance_methods(false)] }
      .merge([Kernel, Object].to_h { |core| ["#{core}#private", core.private_instance_methods(false)] })
  end
  before = extensions.call
  [*others, 'bigdecimal/util'].each { |name| require name }
  extensions.call.each { |key, names| list.call(key, lines.delete(key).split | (names - before[key]).map(&:to_s)) }
  visit.call(Object, ->(path) { !path.include?(':') }, Set[Object])

  folders = RbConfig::CONFIG.values_at('rubylibdir', 'rubyarchdir')
  features = folders.flat_map { |folder| Dir.glob('{*,*/*}.{rb,so}', base: folder) }.map { |file| file[0..-4] }
  features = features.grep_v(%r{\A(bundler|rdoc|irb|reline|enc|did_you_mean|error_highlight|racc)/})
  list.call('require', features.uniq + %w[thread enumerator rational complex fiber])
  puts 'The names that Ruby 3.1 has. Written by list.rb.'
  lines.sort.each { |key, entry| puts "#{key}\t#{entry}" unless entry.strip.empty? }
end.call
