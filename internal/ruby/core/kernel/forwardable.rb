module Forwardable
  # Returns the body of a method that hands its call on. The accessor is a variable, a method or any expression.
  def self.forwarder(accessor, method)
    accessor = accessor.to_s
    proc do |*args, **keywords, &block|
      target = if accessor.match?(/\A@\w+\z/) then instance_variable_get(accessor)
               elsif respond_to?(accessor, true) then __send__(accessor)
               else instance_eval(accessor)
               end
      target.__send__(method, *args, **keywords, &block)
    end
  end

  def def_instance_delegator(accessor, method, name = method)
    define_method(name, &Forwardable.forwarder(accessor, method))
  end

  def def_instance_delegators(accessor, *methods)
    methods.each { |method| def_instance_delegator(accessor, method) }
  end

  def instance_delegate(table)
    table.each { |methods, accessor| def_instance_delegators(accessor, *methods) }
  end

  alias def_delegator def_instance_delegator
  alias def_delegators def_instance_delegators
  alias delegate instance_delegate
end

module SingleForwardable
  def def_single_delegator(accessor, method, name = method)
    define_singleton_method(name, &Forwardable.forwarder(accessor, method))
  end

  def def_single_delegators(accessor, *methods)
    methods.each { |method| def_single_delegator(accessor, method) }
  end

  def single_delegate(table)
    table.each { |methods, accessor| def_single_delegators(accessor, *methods) }
  end

  alias def_delegator def_single_delegator
  alias def_delegators def_single_delegators
  alias delegate single_delegate
end
