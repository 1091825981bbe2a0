# Answers each job with its catalog or its error, and with the texts that are secret on Puppet's side.
SECRETS = []

Puppet::Pops::Types::PSensitiveType::Sensitive.prepend(Module.new do
  def initialize(value)
    SECRETS << value
    super
  end
end)

begin
  require 'hiera/backend/eyaml/parser/encrypted_tokens'
  Hiera::Backend::Eyaml::Parser::EncToken.prepend(Module.new do
    def to_plain_text
      super.tap { |text| SECRETS << text }
    end
  end)
rescue LoadError
  nil # Puppet then decrypts nothing either
end

def texts_in(value)
  case value
  when Array then value.flat_map { |item| texts_in(item) }
  when Hash then texts_in(value.values)
  when String, Numeric then [value.to_s.dup.force_encoding(Encoding::UTF_8).scrub]
  else []
  end
end

RealPuppet.serve do |job|
  answer = RealPuppet.attempt(job['seconds']) do
    RealPuppet.in_environment(job, job['environment']) do |environment|
      { 'catalog' => RealPuppet.compile(RealPuppet.node_for(job, environment)).to_json }
    end
  end
  answer.merge('secrets' => texts_in(SECRETS).uniq)
end
