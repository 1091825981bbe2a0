class Puppet::Util::Feature
  # The libraries of a feature are sought where the code that asks for it runs.
  private def require(name) = super
end
