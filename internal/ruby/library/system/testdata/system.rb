ENV['PURSER_EXAMPLE'] = 'a'; [ENV['PURSER_EXAMPLE'], ENV.key?('PURSER_EXAMPLE'), ENV.to_h['PURSER_EXAMPLE'], ENV.delete('PURSER_EXAMPLE')]
# => ["a", true, "a", "a"]
ENV['PURSER_EXAMPLE'] = 'kept from the next compile'
# => "kept from the next compile"
[ENV['PURSER_EXAMPLE'], ENV.fetch('PURSER_EXAMPLE', 1), ENV.fetch('PURSER_EXAMPLE', &:size)]
# => [nil, 1, 14]
ENV.fetch('PURSER_EXAMPLE')
# !> KeyError: key not found: "PURSER_EXAMPLE"
ENV['PURSER_EXAMPLE'] = 1
# !> TypeError: no implicit conversion of Integer into String
require 'timeout'; Timeout.timeout(5) { |seconds| seconds + 1 }
# => 6
require 'timeout'; Timeout.timeout(0.01) { loop { begin; 1; rescue Exception; end } }
# !> Timeout::Error: execution expired
require 'timeout'; seen = []
begin; Timeout.timeout(0.01, IOError, "slow") { begin; loop {}; ensure; seen << :left; end }
rescue IOError; seen << $!.message; end
3000.times {}; seen
# => [:left, "slow"]
require 'timeout'; Timeout.timeout(0.01) { Timeout.timeout(500, IOError) { loop {} } }
# !> Timeout::Error: execution expired
require 'timeout'; [Timeout.timeout(nil) { 1 }, Timeout.timeout(0) { 5000.times {}; 2 }]
# => [1, 2]
