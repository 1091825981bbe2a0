module Puppet
  module Util
    module Json
      class ParseError < StandardError; end

      def self.load(text, options = {})
        text = text.read if text.respond_to?(:read)
        options[:symbolize_keys] ? JSON.parse(text, symbolize_names: true) : JSON.parse(text)
      rescue JSON::ParserError => e
        raise ParseError, e.message
      end

      def self.load_file(file, options = {}) = load(File.read(file), options)
      def self.dump(object, options = {}) = options[:pretty] ? JSON.pretty_generate(object) : object.to_json
    end

    module Yaml
      class YamlLoadError < Puppet::Error; end

      def self.safe_load(text, classes = [], file = nil)
        data = YAML.safe_load(text, permitted_classes: classes, aliases: true)
        data.nil? ? false : data
      rescue Psych::Exception => e
        raise YamlLoadError.new(file ? "(#{file}): #{e.message}" : e.message, e)
      end

      def self.safe_load_file(file, classes = []) = safe_load(File.read(file), classes, file)
    end

    module Errors
      def fail(*words)
        kind = words.first.is_a?(Class) ? words.shift : Puppet::Error
        words.pop if words.size > 1 # the exception that caused this one
        raise kind, words.join(' ')
      end

      def devfail(message) = fail(Puppet::DevError, message)
    end

    module Warnings
      module_function

      def warnonce(message) = Puppet.warn_once('warnings', message, message)
      def debug_once(_message) = nil

      def notice_once(message)
        Puppet.notice(message) if Warnings.noticed.add?(message)
        nil
      end

      def self.noticed = @noticed ||= Set.new
    end

    module_function

    def symbolizehash(hash) = hash.transform_keys { |key| key.is_a?(String) ? key.to_sym : key }
    def get_env(name, _mode = nil) = ENV[name]
    def uri_query_encode(text) = text && URI::DEFAULT_PARSER.escape(text, %r{[^\w\-.~!*'();/?:@=$,\[\]]})
    def uri_unescape(text) = URI::DEFAULT_PARSER.unescape(text)
    def path_to_uri(path) = path && URI("file://#{uri_encode(path)}")
    def uri_to_path(uri) = (uri_unescape(uri.path) if uri.is_a?(URI))

    def uri_encode(uri, options = {})
      raise ArgumentError, 'path may not be nil' if uri.nil?

      uri, mark, fragment = options[:allow_fragment] ? uri.partition('#') : [uri, '', '']
      path, question, query = uri.partition('?')
      query = query.split('&').map { |pair| pair.split('=', 2).map { |part| uri_query_encode(part) }.join('=') }.join('&')
      URI::DEFAULT_PARSER.escape(path) + question + query + mark + URI::DEFAULT_PARSER.escape(fragment)
    end

    def withenv(variables, _mode = nil)
      before = variables.to_h { |name, _| [name.to_s, ENV[name.to_s]] }
      variables.each { |name, text| ENV[name.to_s] = text }
      yield
    ensure
      before&.each { |name, text| ENV[name] = text }
    end

    def which(program)
      folders = ENV['PATH'].to_s.split(':')
      candidates = program.start_with?('/') ? [program] : folders.map { |folder| File.join(folder, program) }
      candidates.find { |file| File.file?(file) && File.executable?(file) }
    end
  end
end
