module Hocon
  class ConfigError < StandardError
    class ConfigParseError < ConfigError; end
  end

  # A text is resolved as it is read, so one object serves as the configuration and as its root.
  class Config
    attr_reader :unwrapped

    def initialize(data)
      @unwrapped = data
    end

    def resolve = self
    def root = self
    def empty? = unwrapped.empty?
  end

  class ConfigFactory
    def self.parse_string(text) = Config.new(Hocon.parse(text))
    def self.parse_file(file) = Config.new(Hocon.load(file))
    def self.load_file(file) = parse_file(file)
  end

  def self.load(file) = parse(File.read(file))
end
