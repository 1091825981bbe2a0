module Singleton
  def self.included(owner)
    owner.private_class_method :new, :allocate
    owner.define_singleton_method(:instance) { @singleton__instance__ ||= new }
  end

  def clone = raise(TypeError, "can't clone instance of singleton #{self.class}")

  def dup = raise(TypeError, "can't dup instance of singleton #{self.class}")
end
