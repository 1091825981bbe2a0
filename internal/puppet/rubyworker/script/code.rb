# frozen_string_literal: true

# These give bindings without local variables, in which constants are sought in the class and nowhere near here.
Module.define_method(:purser_body_binding) { class_eval('binding') }
Module.define_method(:purser_define_binding) { class_eval('private def purser_binding = binding') }

module PurserWorker
  # Runs the code of modules, whose text comes from purser. Only the system's own libraries are read from here.
  module Code
    @files = Set.new

    class << self
      def start(module_folders, constants, seed, own_clock)
        @system_folders = $LOAD_PATH.dup
        $LOAD_PATH.concat(module_folders.map(&:dup))
        @told_folders = own_folders
        constants.each { |name| Classes.expect_constant(Object, name) }
        Chance.seed(seed) unless seed.empty?
        Chance.replace_clock if own_clock
        nil
      end

      def run(file, text, within)
        @files << file
        within.purser_body_binding.eval(text, file, 1)
      end

      def render(file, text, wrapper)
        @files << file
        type = wrapper.class
        type.purser_define_binding unless type.private_method_defined?(:purser_binding)
        template = ERB.new(text, trim_mode: '-')
        template.filename = file
        template.result(wrapper.__send__(:purser_binding))
      end

      def load(file, text, _within)
        @files << file
        RubyVM::InstructionSequence.compile(text, file, file).eval
        nil
      end

      def run_own(name, source) = load("<purser>/#{name}.rb", source, nil)

      # Returns the file and the line of the innermost frame that is in a module.
      def place(backtrace)
        backtrace&.each do |frame|
          file, line = frame.match(/\A(.+?):(\d+)(?::in |\z)/)&.captures
          return [file, line.to_i] if @files.include?(file) && !file.start_with?('<purser>')
        end
        [nil, nil]
      end

      def in_module?(location) = location.nil? || @files.include?(location.path) || location.path.start_with?('<purser>')

      # The block is Ruby's own require.
      def require_library(name, location, &original)
        name = File.path(name)
        return Classes.load_constant(name) if name.start_with?(Classes::CONSTANT_PREFIX)
        return require_from_system(&original) unless in_module?(location) || name.match?(%r{\A(puppet|facter)(/|\z)})

        loaded = Channel.request('require', expand(name), changed_folders)
        loaded.nil? ? require_or_substitute(name, &original) : loaded
      end

      def load_file(name, location)
        (in_module?(location) && Channel.request('load', expand(File.path(name)), changed_folders)) || yield
      end

      private

      def expand(name) = name.start_with?('./', '../') ? File.expand_path(name) : name

      def own_folders
        gems = Object.autoload?(:Gem) ? [] : Gem.path
        ($LOAD_PATH - @system_folders).map { |folder| -File.path(folder) }.reject { |folder| folder.start_with?(*gems) }
      end

      def changed_folders
        return if @load_path == $LOAD_PATH

        @load_path = $LOAD_PATH.dup
        folders = own_folders
        @told_folders = folders unless folders == @told_folders
      end

      def require_or_substitute(name, &original)
        # Purser has not found it in the modules, so a file that is there belongs to another revision.
        kind, file = $LOAD_PATH.resolve_feature_path(name)
        if kind == :rb && file.start_with?(*@told_folders.map { |folder| "#{folder}/" })
          raise LoadError, "cannot load such file -- #{name}"
        end

        require_from_system(&original)
      rescue LoadError
        constants, source = Channel.request('substitute', name) || raise
        constants.each { |constant| Classes.expect_constant(Object, constant) unless Object.const_defined?(constant) }
        run_own(name, source)
        true
      end

      def require_from_system(&original)
        known = $LOADED_FEATURES.size
        Machine.unobserved(&original)
      ensure
        Channel.request('native') if $LOADED_FEATURES.drop(known).any? { |file| native_gem?(file) }
      end

      def native_gem?(file)
        extension, standard = RbConfig::CONFIG.values_at('DLEXT', 'archdir')
        file.end_with?(".#{extension}") && file.include?('/') && !file.start_with?(standard)
      end
    end

    # Prepended to Object and to Kernel's singleton class.
    def self.hooks
      Module.new do
        def require(name) = Code.require_library(name, Kernel.caller_locations(1, 1).first) { super(name) }
        def load(name, *rest) = Code.load_file(name, Kernel.caller_locations(1, 1).first) { super(name, *rest) }

        def require_relative(name)
          location = Kernel.caller_locations(1, 1).first
          file = File.expand_path(name, File.dirname(location.absolute_path || location.path))
          Code.require_library(file, location) { Kernel.instance_method(:require).bind_call(self, file) }
        end
      end
    end
  end
end
