# frozen_string_literal: true

module PurserWorker
  # A value that both sides have. This kind shares no state: it is used only through its methods.
  class Twin
    NONE = [].freeze

    attr_reader :id, :value
    attr_accessor :watched

    def initialize(id, value)
      @id = id
      @value = value
    end

    # The twins inside it that may yet change.
    def changeable = NONE
    def settled? = true
    def changed? = false
  end

  class StringTwin < Twin
    def settled? = @frozen
    def changed? = @agreed != @value || @frozen != @value.frozen? || @agreed.encoding != @value.encoding

    def publish
      agree
      return Twins.record('string', id, @agreed, 'text', @frozen) if Terms.text?(@agreed)

      Twins.record('string', id, [@agreed].pack('m0'), @agreed.encoding == Encoding::UTF_8 ? 'broken' : 'binary', @frozen)
    end

    def apply(content, form, frozen)
      content = content.unpack1('m0').force_encoding(form == 'binary' ? 'BINARY' : 'UTF-8') unless form == 'text'
      @value.replace(content) unless @value.frozen?
      @value.freeze if frozen
      agree
    end

    private

    def agree
      @agreed = String.new(@value)
      @frozen = @value.frozen?
    end
  end

  # A twin whose state is a list of parts.
  class CompoundTwin < Twin
    attr_reader :changeable

    def initialize(id, value)
      super
      @agreed = @changeable = NONE
      @frozen = false
    end

    def settled? = @frozen && @changeable.empty?

    # Only identity counts, and no method of a part is called.
    def changed?
      return false if @frozen

      now = parts
      return true if now.size != @agreed.size || frozen_now?

      index = 0
      index += 1 while index < now.size && now[index].equal?(@agreed[index])
      index < now.size
    end

    def publish
      @agreed = parts.dup # first, since it may hold itself
      @frozen = frozen_now?
      @changeable = [self]
      Twins.record('parts', id, @frozen, @agreed.map { |part| Terms.encode(part) })
      note_changeable
    end

    def apply(frozen, terms)
      given = terms.map { |term| Terms.decode(term) }
      @frozen = true # filling a hash may call the other side, which must not hear of half of it
      fill(given) unless Plain.frozen_value?(@value)
      @value.freeze if frozen
      @agreed = parts.dup
      @frozen = frozen_now?
      note_changeable
    end

    private

    def frozen_now? = @value.frozen?

    def note_changeable
      @changeable = @agreed.filter_map { |part| Twins.find(part) }.reject(&:settled?)
    end
  end

  class ArrayTwin < CompoundTwin
    def parts = @value
    def fill(given) = @value.replace(given)
  end

  class HashTwin < CompoundTwin
    def parts = @value.flatten

    def fill(given)
      @value.clear
      given.each_slice(2) { |key, content| @value[key] = content }
    end
  end

  # An object or a class that has to do with Puppet's API, whose methods on either side use its instance variables.
  class ObjectTwin < CompoundTwin
    def parts
      list = []
      Plain.variables(@value).each { |name| list << name << Plain.variable(@value, name) }
      Exception === @value ? list << :message << message : list
    end

    def fill(given)
      given.each_slice(2) do |name, content|
        name == :message ? Plain.set_message(@value, content) : Plain.set_variable(@value, name, content)
      end
    end

    private

    def frozen_now? = false

    def message
      text = Plain.message(@value)
      @message = text unless @message == text
      @message
    end
  end

  # One of Puppet's values, whose content is on the other side. YAML and Marshal would take it for empty.
  module Hollow
    def self.mark(type)
      return if type < self || !Classes.joined?(type)

      Classes.unshared do
        Plain.include_in(self, type)
        type.define_singleton_method(:_load) { |id| Twins.fetch(Integer(id)).value }
      end
    end

    def encode_with(_coder) = Channel.request('unsupported', "YAML of a #{self.class}")
    def _dump(_depth) = Twins.find(self).id.to_s
  end

  # The table of twins. Those that the running code has been handed, or has handed over, are watched for changes.
  module Twins
    @by_id = {}
    @by_value = {}.compare_by_identity
    @last_id = 0
    @records = []
    @watched = []

    class << self
      def fetch(id) = @by_id.fetch(id)
      def find(value) = @by_value[value]
      def record(*items) = @records << items

      def add(kind, value, id = (@last_id -= 1))
        @by_id[id] = @by_value[value] = kind.new(id, value)
      end

      # Returns the twin of a value, which the other side will have as it is now.
      def of(value)
        twin = find(value) || introduce(value)
        watch(twin)
        twin.publish if twin.changed?
        twin
      end

      def watch(twin)
        return if twin.watched || twin.settled?

        twin.watched = true
        @watched << twin
        twin.changeable.each { |inner| watch(inner) }
      end

      # Watching ends with the request in which it began.
      def mark = @watched.size
      def forget_since(mark) = @watched.pop(@watched.size - mark).each { |twin| twin.watched = false }

      def take_records
        @watched.each { |twin| twin.publish if twin.changed? }
        Classes.describe_changes
        taken = @records
        @records = []
        taken
      end

      def apply(kind, id, *details)
        case kind
        when 'string' then (@by_id[id] || add(StringTwin, +'', id)).apply(*details)
        when 'parts' then fetch(id).then { |twin| twin.apply(*details) if twin.is_a?(CompoundTwin) }
        when 'array' then add(ArrayTwin, [], id)
        when 'hash' then add(HashTwin, {}, id)
        when 'object' then add(ObjectTwin, blank(Terms.decode(details.first), details.last), id)
        when 'proc' then add(Twin, remote_block(*details), id)
        when 'class' then Classes.mirror(id, *details)
        when 'shape' then Classes.reshape(Terms.decode(id), *details)
        end
      end

      private

      # A `rescue` tells the errors of system calls apart by a number that only their constructor sets.
      def blank(type, hollow)
        Hollow.mark(type) if hollow
        object = Plain.instance_of(type)
        SystemCallError.instance_method(:initialize).bind_call(object) if type < SystemCallError
        object
      end

      def introduce(value)
        case value
        when String then add(StringTwin, value)
        when Array then add(ArrayTwin, value).tap { |twin| record('array', twin.id) }
        when Hash then add(HashTwin, value).tap { |twin| record('hash', twin.id) }
        when Proc then add(Twin, value).tap { |twin| record('proc', twin.id, value.lambda?, value.arity, parameters(value)) }
        when Module then Classes.introduce(value)
        else introduce_object(value, Plain.class_of(value))
        end
      end

      def introduce_object(object, type)
        type_term = Terms.encode(type)
        joined = Classes.joined?(type)
        find(object) || add(joined ? ObjectTwin : Twin, object).tap { |twin| record('object', twin.id, type_term, joined) }
      end

      # A block says that all its parameters are optional, but Puppet counts those without a default as required.
      def parameters(block)
        (block.lambda? ? block : Module.new { define_method(:body, &block) }.instance_method(:body)).parameters
      end

      def remote_block(lambda, arity, parameters)
        block = proc { |*arguments, &inner| Channel.forward('call', [block], arguments, inner) }.ruby2_keywords
        parameters = parameters.map { |pair| pair.reject(&:empty?).map(&:to_sym) }
        { lambda?: lambda, arity: arity, parameters: parameters }.each do |name, answer|
          block.define_singleton_method(name) { answer }
        end
        block
      end
    end
  end
end
