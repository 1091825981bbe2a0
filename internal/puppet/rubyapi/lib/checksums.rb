module Puppet::Util::Checksums
  module_function

  digests = { sha256: :SHA256, md5: :MD5, sha1: :SHA1, sha512: :SHA512, sha384: :SHA384, sha224: :SHA224 }
  light = %i[sha256 md5 sha1] # these have a second kind, which reads only the first 512 bytes
  kinds = digests.keys.flat_map { |kind| light.include?(kind) ? [kind, :"#{kind}lite"] : kind }
  KNOWN_CHECKSUMS = [*kinds, :mtime, :ctime, :none, *(:etag unless Puppet.version.start_with?('7.'))].freeze

  kinds.each do |kind|
    digest = digests[kind.to_s.delete_suffix('lite').to_sym]
    sum = ->(text) { OpenSSL::Digest.hexdigest(digest.to_s, digests.key?(kind) ? text : text[0, 512]) }
    define_method(kind, &sum)
    define_method(:"#{kind}_file") { |file| sum.call(File.binread(file)) }
    define_method(:"#{kind}?") { |text| text =~ /^\h{#{sum.call('').size}}$/ }
    module_function kind, :"#{kind}_file", :"#{kind}?"
  end

  def known_checksum_types = KNOWN_CHECKSUMS
  def checksum?(text) = text =~ /^\{\w{3,10}\}\S+/
  def sumtype(text) = text[/^\{(\w+)\}/, 1]
  def sumdata(text) = text[/^\{\w+\}(.+)/, 1]
end
