# frozen_string_literal: true

require 'set'

module PurserWorker
  # Code may override anything, and a BasicObject lacks most of it, so the worker calls these directly.
  module Plain
    {
      class_of: Kernel.instance_method(:class),
      singleton_of: Kernel.instance_method(:singleton_class),
      frozen_value?: Kernel.instance_method(:frozen?),
      variables: Kernel.instance_method(:instance_variables),
      variable: Kernel.instance_method(:instance_variable_get),
      set_variable: Kernel.instance_method(:instance_variable_set),
      name_of: Module.instance_method(:name),
      include_in: Module.instance_method(:append_features),
      prepend_to: Module.instance_method(:prepend_features),
      instance_of: Class.instance_method(:allocate),
      message: Exception.instance_method(:to_s),
      set_message: Exception.instance_method(:initialize)
    }.each { |name, method| define_singleton_method(name) { |*operands| method.bind_call(*operands) } }
  end

  # Values as JSON has them. wire.go describes the forms.
  module Terms
    EXACT_IN_JSON = (1 - (2**53))...(2**53)
    SPECIAL_FLOATS = { 'NaN' => Float::NAN, '+Inf' => Float::INFINITY, '-Inf' => -Float::INFINITY }.freeze
    REGEXP_FLAGS = Regexp::IGNORECASE | Regexp::EXTENDED | Regexp::MULTILINE

    class << self
      def encode(value)
        case value
        when String then value.frozen? && text?(value) && !Twins.find(value) ? value : reference(value)
        when Symbol then [':', value.name]
        when nil, true, false then value
        when Integer then EXACT_IN_JSON.cover?(value) ? value : ['integer', value.to_s]
        when Array, Hash then reference(value)
        when Module then (owner = Classes.attached(value)) ? ['singleton', encode(owner)] : reference(value)
        else encode_rare(value) || reference(value)
        end
      end

      def decode(term)
        return term.freeze unless term.is_a?(Array)

        tag, first, *rest = term
        case tag
        when '@' then Twins.fetch(first).tap { |twin| Twins.watch(twin) }.value
        when ':' then first.to_sym
        when 'singleton' then Classes.singleton(decode(first))
        else decode_rare(tag, decode(first), *rest.map { |part| decode(part) })
        end
      end

      def text?(string)
        (string.encoding == Encoding::UTF_8 || string.encoding == Encoding::US_ASCII) && string.valid_encoding?
      end

      private

      def reference(value) = ['@', Twins.of(value).id]

      def encode_rare(value)
        case value
        when Float then ['float', value.to_s]
        when Regexp then ['regexp', encode(-value.source), value.options & REGEXP_FLAGS]
        when Range then ['range', encode(value.begin), encode(value.end), value.exclude_end?]
        when Time then ['time', encode(value.to_i), value.nsec, value.utc_offset, value.utc?]
        when Pathname then ['pathname', value.to_s]
        when URI::Generic then ['uri', value.to_s]
        end
      end

      def decode_rare(tag, first, *rest)
        case tag
        when 'integer' then Integer(first)
        when 'float' then SPECIAL_FLOATS.fetch(first) { Float(first) }
        when 'regexp' then Regexp.new(first, *rest)
        when 'range' then Range.new(first, *rest)
        when 'time' then Time.at(first, rest[0], :nsec, in: rest[2] ? 'UTC' : rest[1])
        when 'pathname' then Pathname.new(first)
        when 'uri' then URI.parse(first)
        end
      end
    end
  end
end
