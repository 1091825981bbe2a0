module Puppet
  # Only reading: a compile changes no files.
  module FileSystem
    %i[exist? file? directory? readable? executable? symlink? size expand_path].each do |name|
      define_singleton_method(name) { |path, *rest| File.public_send(name, path.to_s, *rest) }
    end

    def self.read(path, _options = {}) = File.read(path.to_s)
    def self.read_preserve_line_endings(path) = read(path)
    def self.binread(path) = File.binread(path.to_s)
    def self.each_line(path, &block) = read(path).each_line(&block)
    def self.pathname(path) = Pathname.new(path.to_s)
    def self.path_string(path) = path.to_s
    def self.basename(path) = pathname(path).basename
    def self.basename_string(path) = File.basename(path.to_s)
    def self.dir(path) = pathname(path).dirname
    def self.dir_string(path) = File.dirname(path.to_s)
    def self.dir_exist?(path) = directory?(dir_string(path))
    def self.children(path) = pathname(path).children
  end

  class Module
    def self.find(name, _environment = nil) = Puppet.lookup(:current_environment).module(name)

    attr_reader :name, :path

    def initialize(name, path)
      @name = name
      @path = path
    end

    def environment = Puppet.lookup(:current_environment)
    def modulepath = File.dirname(path)
    def to_s = "Module #{name}(#{path})"

    def file(name) = existing('files', name)
    def template(name) = existing('templates', name)
    def file_directory = File.join(path, 'files')
    def plugin_directory = File.join(path, 'lib')

    def metadata_file = File.join(path, 'metadata.json')
    def metadata = @metadata ||= File.exist?(metadata_file) ? JSON.parse(File.read(metadata_file)) : {}
    def has_metadata? = !metadata.empty?
    def forge_name = metadata['name']&.tr('-', '/')

    %w[version author license source summary].each { |key| define_method(key) { metadata[key] } }

    private

    def existing(folder, name)
      file = File.join(path, folder, name)
      file if File.exist?(file)
    end
  end

  module Parser
    module Files
      def self.find_file(name, environment) = find(name, environment, :file)
      def self.find_template(name, environment) = find(name, environment, :template)

      def self.find(name, environment, kind)
        return name if Puppet::Util.absolute_path?(name)

        owner, rest = name.split('/', 2)
        environment.module(owner)&.public_send(kind, rest) if rest
      end
      private_class_method :find
    end
  end
end
