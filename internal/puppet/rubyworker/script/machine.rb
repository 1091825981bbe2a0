# frozen_string_literal: true

module PurserWorker
  # Tells purser before code touches a file, runs a program or opens a socket. Purser records the files, says where its
  # own version of each lies, and refuses while a type is judging a resource, since this machine is not the node.
  module Machine
    FILE_TESTS = %i[exist? exists? file? directory? readable? writable? executable? symlink? size size? zero? empty?].freeze
    FILE_USES = %i[stat lstat mtime ctime atime ftype readlink delete unlink rename link symlink truncate chmod chown].freeze
    PROGRAMS = %i[system spawn exec ` popen fork].freeze

    class << self
      def install
        intercept([IO.singleton_class], %i[read binread readlines foreach write binwrite sysopen]) { |all| first_path(all) }
        intercept([File], %i[initialize]) { |all| first_path(all) }
        intercept([File.singleton_class, FileTest.singleton_class], FILE_TESTS + FILE_USES) { |all| all.map { path(_1) } }
        intercept([Dir.singleton_class], %i[exist? mkdir rmdir]) { |all| first_path(all) }
        intercept([Dir.singleton_class], %i[entries children each_child foreach empty? open new chdir]) do |all|
          first_path(all, 'folder')
        end
        intercept([Object, Kernel.singleton_class, Process.singleton_class, IO.singleton_class], PROGRAMS) { command(_1) }
        intercept([BasicSocket, Socket, Addrinfo, IPSocket, TCPSocket].map(&:singleton_class),
                  %i[new open tcp getaddrinfo getaddress gethostname gethostbyname]) { |all| ask("the node's network", all) }
        intercept([Etc.singleton_class], Etc.singleton_methods) { |all| ask("the node's users", all) }
        Dir.singleton_class.prepend(Globs)
        File.singleton_class.prepend(RealPaths)
      end

      # For the system's own libraries, while they load.
      def unobserved
        before = Thread.current[:purser_unobserved]
        Thread.current[:purser_unobserved] = true
        yield
      ensure
        Thread.current[:purser_unobserved] = before
      end

      # Returns the path to use in place of the given one.
      def path(given, kind = 'path')
        return given unless observed? && (String === given || Pathname === given)
        return command([given]).first if given.to_s.start_with?('|')

        full = File.absolute_path(given)
        prefix = Channel.request(kind, -full)
        return given if prefix.empty? || full.start_with?(prefix)

        @prefix = prefix
        "#{prefix}#{full}#{'/' if given.to_s.end_with?('/')}"
      end

      def original(path) = @prefix ? path.delete_prefix(@prefix) : path

      # The block searches for one pattern, from a base.
      def glob(pattern, base)
        pattern = File.path(pattern)
        full = File.absolute_path(pattern, base)
        local = path(full, 'pattern')
        return yield(pattern, base) if local.equal?(full)
        return yield(pattern, @prefix + File.absolute_path(base || '.')) unless File.absolute_path?(pattern)

        yield(@prefix + pattern, nil).map { |found| original(found) }
      end

      private

      def observed? = !Thread.current[:purser_unobserved]

      # Has the block prepare the arguments of those of the methods that each owner has.
      def intercept(owners, names, &prepare)
        owners.each do |owner|
          hooks = Module.new
          names.each do |name|
            hidden = owner.private_method_defined?(name)
            next unless hidden || owner.method_defined?(name)
            next if hidden && owner.singleton_class?

            hooks.define_method(name) { |*arguments, &block| super(*prepare.call(arguments), &block) }
            hooks.__send__(:ruby2_keywords, name)
            hooks.__send__(:private, name) if hidden
          end
          owner.prepend(hooks)
        end
      end

      def first_path(arguments, kind = 'path')
        arguments.empty? ? arguments : [path(arguments.first, kind), *arguments.drop(1)]
      end

      def ask(what, arguments)
        Channel.request('ask', what) if observed?
        arguments
      end

      def command(arguments)
        return arguments unless observed?

        words = []
        each_word(arguments) { |word| words << word }
        local = Channel.request('program', *words.map(&:-@))
        local == words ? arguments : each_word(arguments) { local.shift }
      end

      # Maps the texts in a command, its environment and its options.
      def each_word(part, &block)
        case part
        when String, Pathname then yield(part.to_s)
        when Array then part.map { |inner| each_word(inner, &block) }
        when Hash
          mapped = part.transform_values { |inner| each_word(inner, &block) }
          Hash.ruby2_keywords_hash?(part) ? Hash.ruby2_keywords_hash(mapped) : mapped
        else part
        end
      end
    end

    module Globs
      def glob(patterns, given_flags = 0, flags: given_flags, base: nil, sort: true, &block)
        found = Array(patterns).flat_map do |pattern|
          Machine.glob(pattern, base) { |local, from| super(local, flags, base: from, sort: sort, &nil) }
        end
        block ? found.each(&block) && nil : found
      end

      def [](*patterns, **options) = glob(patterns.flatten, **options)
    end

    module RealPaths
      def realpath(name, base = nil) = Machine.original(super(Machine.path(File.absolute_path(name, base))))
    end
  end
end
