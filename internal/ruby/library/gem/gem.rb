module Gem
  def self.win_platform? = false
  def self.ruby_version = Version.new(RUBY_VERSION)

  class Version
    include Comparable

    def self.correct?(text) = text.to_s.strip.match?(/\A(\d+(\.[0-9a-zA-Z]+)*(-[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?)?\z/)
    def self.create(input) = input.nil? || input.is_a?(Version) ? input : new(input)

    def initialize(text)
      raise ArgumentError, "Malformed version number string #{text}" unless Version.correct?(text)

      @version = text.to_s.strip.gsub('-', '.pre.')
      @version = '0' if @version.empty?
      @parts = @version.scan(/\d+|[a-zA-Z]+/).map { |part| part.match?(/\d/) ? part.to_i : part }
      @numbers = @parts.take_while { |part| part.is_a?(Integer) }
    end

    def to_s = @version.dup
    def inspect = "#<Gem::Version #{@version.inspect}>"
    def segments = @parts.dup
    def prerelease? = @numbers.size < @parts.size
    def release = prerelease? ? Version.new(@numbers.join('.')) : self
    def eql?(other) = other.is_a?(Version) && to_s == other.to_s
    def hash = canonical_segments.hash
    def approximate_recommendation = "~> #{@numbers[0]}.#{@numbers[1] || 0}#{'.a' if prerelease?}"
    alias version to_s

    def canonical_segments
      @canonical_segments ||= [@numbers, @parts.drop(@numbers.size)].flat_map do |half|
        half.first((half.rindex { |part| part != 0 } || -1) + 1)
      end
    end

    def bump
      *head, last = @numbers.first([@numbers.size - 1, 1].max)
      Version.new([*head, last + 1].join('.'))
    end

    # A missing part counts as 0, and a word comes before any number.
    def <=>(other)
      other = Version.new(other) if other.is_a?(String) && Version.correct?(other)
      return unless other.is_a?(Version)

      sides = [canonical_segments, other.canonical_segments]
      left, right = sides.map do |parts|
        Array.new(sides.map(&:size).max) { |i| [parts[i].is_a?(String) ? 0 : 1, parts[i] || 0] }
      end
      left <=> right
    end
  end

  class Requirement
    class BadRequirementError < ArgumentError; end

    def self.default = new
    def self.create(*inputs) = inputs.size == 1 && inputs[0].is_a?(Requirement) ? inputs[0] : new(*inputs)

    def self.parse(input)
      operator, version = input.to_s.strip.match(/\A([!<>]?=|~>|[<>])?\s*(\d\S*)\z/)&.captures
      raise BadRequirementError, "Illformed requirement [#{input.inspect}]" unless version && Version.correct?(version)

      [operator || '=', Version.new(version)]
    end

    attr_reader :requirements

    def initialize(*inputs)
      @requirements = []
      concat(inputs)
      concat(['>= 0']) if @requirements.empty?
    end

    def concat(inputs) = @requirements.concat(inputs.flatten.compact.uniq.map { |input| Requirement.parse(input) })
    def as_list = @requirements.map { |pair| pair.join(' ') }
    def to_s = as_list.join(', ')
    def none? = as_list == ['>= 0']
    def exact? = @requirements.map(&:first) == ['=']
    def specific? = @requirements.size > 1 || !@requirements[0][0].start_with?('>')
    def prerelease? = @requirements.any? { |_, bound| bound.prerelease? }
    def ==(other) = other.is_a?(Requirement) && as_list.sort == other.as_list.sort
    def hash = as_list.sort.hash

    def satisfied_by?(version)
      raise ArgumentError, "Need a Gem::Version: #{version.inspect}" unless version.is_a?(Version)

      @requirements.all? do |operator, bound|
        next version >= bound && version.release < bound.bump if operator == '~>'

        version.public_send(operator == '=' ? '==' : operator, bound)
      end
    end
    alias === satisfied_by?
    alias =~ satisfied_by?
  end
end
