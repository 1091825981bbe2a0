# frozen_string_literal: true

module PurserWorker
  # Replaces the clock and chance, for compiles that are to be compared.
  module Chance
    def self.replace_clock
      Time.singleton_class.prepend(Module.new do
        def now(**zone) = at(Rational(Channel.request('now'), 1_000_000_000), **zone)
        def new(*parts, **zone) = parts.empty? ? now(**zone) : super
      end)
    end

    def self.seed(text)
      require 'securerandom'
      source = Random.new(text.unpack1('H*').hex)
      Kernel.srand(source.rand(2**128))
      SecureRandom.define_singleton_method(:gen_random) { |count| source.bytes(count) }
      Random.singleton_class.prepend(Module.new do
        define_method(:new_seed) { source.rand(2**128) }
        define_method(:urandom) { |count| source.bytes(count) }
        define_method(:new) { |seed = new_seed| super(seed) }
      end)
    end
  end
end
