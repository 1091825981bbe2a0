module Puppet::Pops::Lookup
  class Invocation
    attr_reader :scope, :override_values, :default_values

    def initialize(scope, override_values = {}, default_values = {}, _explain = nil)
      @scope, @override_values, @default_values = scope, override_values, default_values
    end

    # What Lookup.lookup gives.
    def answer(name, type, default, has_default, merge, &otherwise)
      options = { 'value_type' => type, 'merge' => merge }.compact
      options.update('override' => override_values, 'default_values_hash' => default_values)
      options['default_value'] = default if has_default
      scope.call_function('lookup', [name, options], &otherwise)
    end
  end
end
