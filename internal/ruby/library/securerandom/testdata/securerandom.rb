[SecureRandom.hex.size, SecureRandom.hex(3).size, SecureRandom.base64.size, SecureRandom.urlsafe_base64.size]
# => [32, 6, 24, 22]
[SecureRandom.random_bytes.size, SecureRandom.bytes(3).encoding, SecureRandom.hex == SecureRandom.hex]
# => [16, #<Encoding:ASCII-8BIT>, false]
SecureRandom.uuid.match?(/\A\h{8}-\h{4}-4\h{3}-[89ab]\h{3}-\h{12}\z/)
# => true
SecureRandom.alphanumeric(23).match?(/\A[[:alnum:]]{23}\z/)
# => true
Array.new(300) { SecureRandom.random_number(3) }.uniq.sort
# => [0, 1, 2]
[SecureRandom.random_number.class, SecureRandom.random_number(0).class, SecureRandom.rand(5..5), SecureRandom.rand(2.0) < 2]
# => [Float, Float, 5, true]
r = Random.new(1); [r.hex(4), r.uuid, r.alphanumeric(12), r.base64(2), r.random_number(100), r.random_number]
# => ["25f4c16a", "eb8047ff-8c2f-47b8-8814-bceeff7e0700", "No7OlzEGNPr2", "wFM=", 16, 0.3965807272960261]
SecureRandom.hex(-1)
# !> ArgumentError: negative string size (or size too big)
