module Puppet
  class Settings
    def [](name) = Puppet[name]
    def value(name, _environment = nil) = Puppet[name]
    def include?(name) = !Puppet[name].nil?

    def []=(name, value)
      Puppet[name] = value
    end
  end

  class Node
    Facts = Struct.new(:name, :values)
  end

  class Context
    class TrustedInformation
      def initialize(trusted)
        @trusted = trusted
      end

      def to_h = @trusted

      %w[authenticated certname domain extensions external hostname].each { |key| define_method(key) { @trusted[key] } }
    end
  end

  module Util
    # The compiler is taken to be a POSIX machine without optional libraries.
    class Feature
      singleton_class.attr_accessor :tests

      # It replaces the hash, so that the hash and the instance can be kept for other compiles.
      def add(name, libs: [], **, &test)
        Feature.tests = tests.merge("#{name}?": lambda do
          Array(libs).each { |library| require library }
          test.nil? || test.call
        rescue LoadError, StandardError
          false
        end)
      end

      def posix? = true

      def method_missing(name, *)
        return super unless name.end_with?('?')

        tests.key?(name) && !!tests[name].call
      end

      private

      def tests = Feature.tests || {}
    end

    class RunMode
      def name = :user
      def user? = true
      def server? = false
      def master? = false
      def agent? = false
    end
  end

  # There is only the environment that is being compiled.
  class Environments
    def list = [Puppet.lookup(:current_environment)]
    def get(name) = list.find { |environment| environment.name == name.to_sym }
    def get!(name) = get(name) || raise(Puppet::Error, "Could not find a directory environment named '#{name}'")
  end

  module Pops
    module Evaluator
      # Only an agent that is applying a catalog makes these. Types test for them.
      class DeferredValue
        def initialize(work)
          @work = work
        end

        def resolve = @work.call
      end
    end

    module Adapters
      class ObjectIdCacheAdapter
        def retrieve(owner) = (@caches ||= {})[owner.object_id] ||= {}
      end
    end
  end

  class Parser::Resource
    class Param
      attr_accessor :name, :value, :source, :add, :file, :line

      def initialize(name: nil, value: nil, source: nil, add: nil, file: nil, line: nil)
        raise Puppet::ResourceError, "'name' is a required option for #{self.class}" unless name

        @name, @value, @source, @add, @file, @line = name.to_sym, value, source, add, file, line
      end

      def to_s = "#{name} => #{value}"
    end
  end
end
