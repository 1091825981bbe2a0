# Searches of the catalog ask this of every resource, and an answer never changes.
PurserWorker::Classes.unshared do
  ask = Puppet::Type.method(:type)
  known = {}
  Puppet::Type.define_singleton_method(:type) { |name| known[name] ||= ask.call(name) }
end
