class Enumerator
  # Each step of a lazy enumerator is a generator that reads the step before it.
  class Lazy < Enumerator
    def self.of(source)
      size = -> { source.size if source.respond_to?(:size) }
      allocate.send(:become, source, nil, size) { |out| source.each { |*values| out.yield(*values) } }
    end

    define_method(:generate, Enumerator.instance_method(:initialize))

    def initialize(source, size = nil)
      raise ArgumentError, 'tried to call lazy new without a block' unless block_given?

      become(source, 'each', size) { |out| source.each { |*values| yield out, *values } }
    end

    def lazy = self
    def force(*args) = to_a(*args)
    def eager = Enumerator.new(size) { |out| each { |*values| out.yield(*values) } }
    def inspect = "#<Enumerator::Lazy: #{@source.inspect}#{":#{@label}" if @label}>"

    def map(&block) = with_block(:map, block, size) { |out, values| out << block.call(*values) }
    def select(&block) = with_block(:select, block) { |out, values| out << one(values) if block.call(one(values)) }
    def reject(&block) = with_block(:reject, block) { |out, values| out << one(values) unless block.call(one(values)) }
    def compact = stage(:compact) { |out| each_entry { |item| out << item unless item.nil? } }
    def grep(pattern, &block) = matching(:grep, pattern, true, block)
    def grep_v(pattern, &block) = matching(:grep_v, pattern, false, block)

    def filter_map(&block)
      with_block(:filter_map, block) { |out, values| (result = block.call(*values)) && out << result }
    end

    def flat_map(&block)
      with_block(:flat_map, block) do |out, values|
        result = block.call(*values)
        parts = result.is_a?(Lazy) ? result : Array.try_convert(result) || [result]
        parts.each { |part| out << part }
      end
    end

    def take(count)
      raise ArgumentError, 'attempt to take negative size' if count < 0

      stage("take(#{count})", size && [size, count].min) do |out|
        next if count == 0

        left = count
        each do |*values|
          out.yield(*values)
          break if (left -= 1) == 0
        end
      end
    end

    def drop(count)
      raise ArgumentError, 'attempt to drop negative size' if count < 0

      stage("drop(#{count})", size && [size - count, 0].max) do |out|
        left = count
        each { |*values| out.yield(*values) if (left -= 1) < 0 }
      end
    end

    def take_while(&block)
      need(block, :take_while)
      stage(:take_while) { |out| each { |*values| block.call(*values) ? out.yield(*values) : break } }
    end

    def drop_while(&block)
      need(block, :drop_while)
      stage(:drop_while) do |out|
        dropping = true
        each { |*values| out.yield(*values) unless dropping &&= block.call(*values) }
      end
    end

    def uniq(&block)
      stage(:uniq) do |out|
        seen = Set.new
        each_entry { |item| out << item if seen.add?(block ? block.call(item) : item) }
      end
    end

    def zip(*others)
      return super if block_given?

      stage("zip(#{others.map(&:inspect).join(', ')})", size) do |out|
        columns = others.map(&:to_enum)
        each_entry { |item| out << [item, *columns.map { |column| next_or_nil(column) }] }
      end
    end

    def with_index(offset = 0, &block)
      stage("with_index(#{offset})", size) do |out|
        index = (offset || 0) - 1
        each_entry do |item|
          block&.call(item, index + 1)
          index += 1
          out << (block ? item : [item, index])
        end
      end
    end

    def each_with_index(&block) = with_index(0, &block)

    alias collect map
    alias filter select
    alias find_all select
    alias collect_concat flat_map

    %i[chunk chunk_while slice_when slice_before slice_after to_enum enum_for].each do |name|
      define_method(name) { |*args, &block| super(*args, &block).lazy }
    end

    private

    def become(source, label, size, &body)
      @source = source
      @label = label
      generate(size, &body)
    end

    def stage(label, size = nil, &body) = Lazy.allocate.send(:become, self, label, size, &body)
    def one(values) = values.size > 1 ? values : values[0]
    def need(block, name) = block || raise(ArgumentError, "tried to call lazy #{name} without a block")

    def with_block(name, block, size = nil, &step)
      need(block, name)
      stage(name, size) { |out| each { |*values| step.call(out, values) } }
    end

    def matching(name, pattern, wanted, block)
      stage("#{name}(#{pattern.inspect})") do |out|
        each_entry { |item| out << (block ? block.call(item) : item) if !(pattern === item) != wanted }
      end
    end

    def next_or_nil(column)
      column.next
    rescue StopIteration
      nil
    end

    private :generate
  end

  class Chain < Enumerator
    def initialize(*parts)
      @parts = parts
    end

    def each(*args, &block)
      @parts.each { |part| part.each(*args, &block) } if block
      self
    end

    def size
      sizes = @parts.map { |part| part.size if part.respond_to?(:size) }
      sizes.sum if sizes.all?
    end

    def inspect = "#<Enumerator::Chain: #{@parts.inspect}>"
  end
end
