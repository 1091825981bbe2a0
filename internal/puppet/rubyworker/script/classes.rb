# frozen_string_literal: true

module PurserWorker
  # Keeps the methods, mixins and constants of twin classes alike. A mirror is the twin of one of purser's.
  module Classes
    CORE = [BasicObject, Kernel, Object, Module, Class, Comparable, Enumerable, NilClass, TrueClass, FalseClass, Numeric,
            Integer, Float, String, Symbol, Array, Hash, Range, Regexp, Proc, Exception, StandardError].freeze
    # What autoload is told to require for a constant of a mirror.
    CONSTANT_PREFIX = '<purser>/constant/'

    @attached = {}.compare_by_identity
    @joined = {}.compare_by_identity
    @changes = {}.compare_by_identity
    @expected = {}.compare_by_identity
    @constants = {}
    @unshared = false

    class << self
      def attached(singleton) = @attached[singleton]
      def singleton(owner) = Plain.singleton_of(owner).tap { |singleton| @attached[singleton] = owner }

      # Whether instances have methods that run in purser.
      def joined?(type) = type.ancestors.any? { |ancestor| @joined[ancestor] }

      def mirror(id, name, parent, shared, outer = nil, constant = false, constants = nil)
        own = shared && own_class(name)
        return Twins.add(Twin, own, id) if own

        mirror = parent ? Class.new(Terms.decode(parent)) : Module.new
        @joined[mirror] = true
        singleton(mirror)
        Twins.add(ObjectTwin, mirror, id)
        christen(mirror, Terms.decode(outer), name[/\w+\z/], constant) if outer
        constants&.each { |inner| expect_constant(mirror, inner) }
      end

      # Unlike const_missing, autoload also serves `defined?` and a module that is opened again.
      def expect_constant(owner, name)
        feature = "#{CONSTANT_PREFIX}#{@constants.size}"
        @constants[feature] = [owner, name]
        (@expected[owner] ||= Set.new) << name
        owner.autoload(name, feature)
      end

      def load_constant(feature)
        owner, name = @constants.fetch(feature)
        value = Channel.request('constant', owner, name)
        owner.const_set(name, value) if @expected[owner].delete(name)
        true
      end

      def reshape(type, includes, prepends, methods)
        includes, prepends = [includes, prepends].map { |terms| terms.map { |term| Terms.decode(term) } }
        @joined[type] = true if Twins.find(type).is_a?(CompoundTwin)
        unshared do
          includes.each { |mixin| Plain.include_in(mixin, type) }
          prepends.each { |mixin| Plain.prepend_to(mixin, type) }
          methods.each { |name, visibility, body| apply_method(type, name.to_sym, visibility, Terms.decode(body)) }
        end
      end

      # Purser is not told of the changes that the block makes.
      def unshared
        before = @unshared
        @unshared = true
        yield
      ensure
        @unshared = before
      end

      def introduce(type)
        parent = Terms.encode(type.superclass) if Class === type
        Twins.find(type) || introduce_new(type, Plain.name_of(type).to_s, parent)
      end

      # Notes a method of a twin that was defined or removed, or without a name, a new mixin.
      def changed(type, name = nil)
        (@changes[type] ||= []) << name if !@unshared && Twins.find(@attached[type] || type).is_a?(CompoundTwin)
      end

      def describe_changes
        until @changes.empty?
          type, names = @changes.shift
          describe(type, names.compact.uniq)
        end
      end

      private

      def own_class(name)
        Object.const_get(name)
      rescue NameError
        nil
      end

      # A class gets its name from a constant. One that purser only makes up on demand must be asked for each time.
      def christen(mirror, outer, name, constant)
        expected = constant && @expected[outer]&.delete(name)
        return unless expected || (name.match?(/\A[A-Z]/) && !outer.const_defined?(name, false))

        outer.const_set(name, mirror)
        outer.__send__(:remove_const, name) unless expected
      end

      def apply_method(type, name, visibility, body)
        return if name == :equal?

        type.define_method(name, &(body || stub(type, name)))
        type.__send__(:ruby2_keywords, name) unless body
        type.__send__(visibility == 'undefined' ? :undef_method : visibility, name)
      end

      def stub(type, name) = proc { |*arguments, &block| Channel.forward('invoke', [type, name, self], arguments, block) }

      def introduce_new(type, name, parent)
        core = CORE.include?(type)
        kind = joined?(type) ? ObjectTwin : ClassTwin
        twin = Twins.add(core ? Twin : kind, type)
        may_be_shared = core || (type.ancestors.include?(Exception) && name.match?(/\A[A-Z]/) && !name.start_with?('Puppet'))
        Twins.record('class', twin.id, name, parent, may_be_shared)
        [type, singleton(type)].each { |side| describe(side, own_methods(side)) } unless core
        twin
      end

      def own_methods(type) = (type.instance_methods(false) + type.private_instance_methods(false)).sort

      def describe(type, names)
        mixins = type.ancestors
        mixins = mixins.first(mixins.size - type.superclass.ancestors.size) if Class === type
        own = mixins.index { |mixin| mixin.equal?(type) }
        includes, prepends = [mixins.drop(own + 1), mixins.first(own)].map { |list| list.reverse.map { Terms.encode(_1) } }
        Twins.record('shape', Terms.encode(type), includes, prepends, names.map { |name| describe_method(type, name) })
      end

      def describe_method(type, name)
        visibility = %w[public protected private].find { |word| type.__send__("#{word}_method_defined?", name, false) }
        inherited = type.method_defined?(name) || type.private_method_defined?(name)
        return [name, inherited ? 'removed' : 'undefined'] unless visibility

        method = type.instance_method(name)
        [name, visibility, method.arity, method.parameters]
      end
    end

    # A class whose methods are shared, and whose instance variables are not.
    class ClassTwin < ObjectTwin
      def parts = NONE
    end

    # Prepended to Module.
    module Hooks
      def const_missing(name) = Classes.joined?(self) ? Channel.request('constant', self, name) : super

      private

      %i[method_added method_removed method_undefined].each do |hook|
        define_method(hook) { |name| Classes.changed(self, name) }
        define_method(:"singleton_#{hook}") { |name| Classes.changed(singleton_class, name) }
      end

      def append_features(base) = super.tap { Classes.changed(base) }
      def prepend_features(base) = super.tap { Classes.changed(base) }
      def extend_object(base) = super.tap { Classes.changed(Plain.singleton_of(base)) if Module === base }
    end
  end
end
