# YAML shows an object's instance variables, and this one's value is on the other side.
PurserWorker::Classes.unshared do
  Puppet::Pops::Types::PSensitiveType::Sensitive.define_method(:encode_with) { |coder| coder['value'] = unwrap }
end
