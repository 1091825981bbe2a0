class Delegator
  def initialize(target)
    __setobj__(target)
  end

  def method_missing(name, ...)
    __getobj__.respond_to?(name) ? __getobj__.__send__(name, ...) : super
  end

  def respond_to_missing?(name, _with_private) = __getobj__.respond_to?(name)

  def ==(other) = equal?(other) || __getobj__ == other

  def eql?(other) = equal?(other) || other.eql?(__getobj__)

  %i[to_s inspect =~ !~ === <=> hash !].each do |name|
    define_method(name) { |*args| __getobj__.__send__(name, *args) }
  end
end

class SimpleDelegator < Delegator
  def __getobj__ = @delegate_sd_obj

  def __setobj__(target)
    @delegate_sd_obj = target
  end
end
