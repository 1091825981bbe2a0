module Facter
  module Util
    class Fact
      attr_reader :name, :value

      def initialize(name, value)
        @name = name.to_sym
        @value = value
      end
    end
  end
end
