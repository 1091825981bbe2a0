
module Puppet::FileSystem
  %i[stat lstat readlink writable? unlink].each do |name|
    define_singleton_method(name) { |*paths| File.public_send(name, *paths.map(&:to_s)) }
  end

  def self.open(path, mode, how, &block) = File.open(path.to_s, how, mode, &block)
  def self.exclusive_create(path, mode, &block) = self.open(path, mode, File::CREAT | File::EXCL | File::WRONLY, &block)
  def self.mkpath(path) = FileUtils.mkdir_p(path.to_s)
  def self.dir_mkpath(path) = mkpath(dir_string(path))
  def self.touch(path, mtime: nil) = FileUtils.touch(path.to_s, mtime: mtime)
  def self.chmod(mode, path) = File.chmod(mode, path.to_s)
  def self.symlink(path, link, options = {}) = FileUtils.symlink(path.to_s, link.to_s, **options)
end
