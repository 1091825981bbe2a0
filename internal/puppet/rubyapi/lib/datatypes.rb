module Puppet::DataTypes
  # What the block of create_type says about a type.
  class Draft
    def initialize(name, &block)
      @name = name.to_s
      instance_eval(&block)
      raise ArgumentError, 'a data type must have an interface' unless @interface.is_a?(String)
    rescue StandardError => e
      raise ArgumentError, "Data Type Load Error for type '#{name}': #{e.message}"
    end

    def interface(text)
      raise ArgumentError, 'a data type can only have one interface' if @interface

      @interface = text
    end

    def implementation(&body) = implement(body)
    def implementation_class(given) = implement(given)
    def load_file(name) = require(name)

    # Returns the class of the instances. The attributes are in the order of the arguments of new.
    def finish(type, attributes, inherited)
      @class = @implementation.is_a?(Class) ? @implementation : generate(attributes, inherited)
      @class.define_singleton_method(:_pcore_type) { type }
      @class.define_method(:_pcore_type) { type }
      @class
    end

    def instantiate(arguments, given, by_name)
      return @class.from_asserted_hash(given) if by_name && @class.respond_to?(:from_asserted_hash)

      @class.respond_to?(:from_asserted_args) ? @class.from_asserted_args(*arguments) : @class.new(*arguments)
    end

    private

    def implement(implementation)
      raise ArgumentError, 'a data type can only have one implementation' if @implementation

      @implementation = implementation
    end

    def generate(attributes, inherited)
      generated = Class.new(inherited || Object) do
        include Puppet::Pops::Types::PuppetObject
        attr_reader(*attributes)

        define_method(:initialize) { |*values| attributes.zip(values) { |name, v| instance_variable_set("@#{name}", v) } }
        define_method(:==) { |other| other.instance_of?(self.class) && attributes.all? { send(_1) == other.send(_1) } }
        alias_method :eql?, :==
        define_method(:hash) { attributes.map { send(_1) }.hash }
        def to_s = Puppet::Pops::Types::StringConverter.convert(Puppet::DataTypes.as_puppet_value(self))
      end
      @implementation ? Class.new(generated, &@implementation) : generated
    end
  end
end
