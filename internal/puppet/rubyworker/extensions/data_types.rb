class Puppet::DataTypes::Draft
  # The implementation is loaded where the code of the type runs.
  private def require(name) = super
end
