class OpenStruct
  def initialize(fields = nil)
    @table = {}
    fields&.each_pair { |name, value| self[name] = value }
  end

  def initialize_copy(_original)
    shared = @table
    @table = {}
    shared.each { |name, value| self[name] = value }
  end

  def [](name) = @table[name.to_sym]
  def dig(name, *rest) = @table.dig(name.to_sym, *rest)
  def to_h(&block) = @table.dup.to_h(&block)
  def ==(other) = other.is_a?(OpenStruct) && @table == other.instance_variable_get(:@table)
  def eql?(other) = other.is_a?(OpenStruct) && @table.eql?(other.instance_variable_get(:@table))
  def hash = @table.hash

  # A field gets methods of its own, since it may hide one that every object has, such as display or method.
  def []=(name, value)
    raise FrozenError, "can't modify frozen #{self.class}: #{inspect}" if frozen?

    name = name.to_sym
    unless @table.key?(name) || name == :class || self.class.instance_methods(false).include?(name)
      singleton_class.define_method(name) { @table[name] }
      singleton_class.define_method("#{name}=") { |replacement| self[name] = replacement }
    end
    @table[name] = value
  end

  def each_pair(&block)
    return @table.each_pair unless block

    @table.each_pair(&block)
    self
  end

  def delete_field(name)
    name = name.to_sym
    return block_given? ? yield : raise(NameError, "no field `#{name}' in #{inspect}") unless @table.key?(name)

    singleton_class.remove_method(name, "#{name}=") if singleton_methods.include?(name)
    @table.delete(name)
  end

  def inspect
    return "#<#{self.class} ...>" if INSPECTING.any? { |outer| outer.equal?(self) }

    begin
      INSPECTING << self
      "#<#{self.class}#{@table.map { |name, value| " #{name}=#{value.inspect}" }.join(',')}>"
    ensure
      INSPECTING.pop
    end
  end
  alias to_s inspect

  INSPECTING = []
  private_constant :INSPECTING

  private

  def respond_to_missing?(_name, _private) = false

  def method_missing(name, *args)
    if name.end_with?('=')
      raise ArgumentError, "wrong number of arguments (given #{args.size}, expected 1)" if args.size != 1

      self[name[0...-1]] = args.first
    elsif !args.empty?
      super
    end
  end
end
