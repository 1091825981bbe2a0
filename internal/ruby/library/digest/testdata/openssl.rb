%w[md5 sha1 SHA224 sha-256 SHA2-384 SHA512-256 SHA3-256].map { |name| d = OpenSSL::Digest.new(name, "a"); [d.name, d.hexdigest] }
# => [["MD5", "0cc175b9c0f1b6a831c399e269772661"], ["SHA1", "86f7e437faa5a7fce15d1ddcb9eaeaea377667b8"], ["SHA224", "abd37534c7d9a2efb9465de931cd7055ffdb8879563ae98078d6d6d5"], ["SHA256", "ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb"], ["SHA384", "54a59b9f22b0b80880d8427e548b7c23abd873486e1f035dce9cd697e85175033caa88e6d57bc35efae0b5afd3145f31"], ["SHA512-256", "455e518824bc0601f9fb858ff5c37d417d67c2f8e0df2babe4808858aea830f8"], ["SHA3-256", "80084bf2fba02475726feb2cab2d8215eab14bc6bdd8bfb2c8151257032ecd8b"]]
[OpenSSL::Digest::SHA512.new.digest_length, OpenSSL::Digest::SHA1.new("a").hexdigest, OpenSSL::Digest::SHA256.hexdigest("a")]
# => [64, "86f7e437faa5a7fce15d1ddcb9eaeaea377667b8", "ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb"]
[OpenSSL::Digest.hexdigest("SHA1", "a"), OpenSSL::Digest.digest("MD5", "a"), OpenSSL::Digest.new("SHA1").digest("a")]
# => ["86f7e437faa5a7fce15d1ddcb9eaeaea377667b8", "\f\xC1u\xB9\xC0\xF1\xB6\xA81\xC3\x99\xE2iw&a", "\x86\xF7\xE47\xFA\xA5\xA7\xFC\xE1]\x1D\xDC\xB9\xEA\xEA\xEA7vg\xB8"]
OpenSSL::Digest.new("nope")
# !> RuntimeError: Unsupported digest algorithm (nope).: unknown object name
OpenSSL::Digest.new(:sha1)
# !> TypeError: wrong argument type Symbol (expected OpenSSL/Digest)
[OpenSSL::HMAC.hexdigest("SHA256", "key", "data"), OpenSSL::HMAC.digest(OpenSSL::Digest.new("sha1"), "", "data")]
# => ["5031fe3d989c6d1537a013fa6e739da23463fdaec3b70137d828e36ace221bd0", "%},5D:\xF1\xE2\xFEY\v\xCFq\xD7\xCF\xC2\xE7%3\x10"]
OpenSSL::HMAC.base64digest(OpenSSL::Digest::MD5.new, "key", "data")
# => "nVxz74VZTTTsRDi3yX5R2A=="
h = OpenSSL::HMAC.new("key", "SHA1"); h << "da" << "ta"; [h.hexdigest, h.inspect, h.reset.hexdigest]
# => ["104152c5bfdca07bc633eebd46199f0255c9f49d", "104152c5bfdca07bc633eebd46199f0255c9f49d", "f42bb0eeb018ebbd4597ae7213711ec60760843f"]
OpenSSL::HMAC.hexdigest("SHA256", nil, "data")
# !> TypeError: no implicit conversion of nil into String
OpenSSL::KDF.pbkdf2_hmac("secret", salt: "salt", iterations: 4096, length: 32, hash: "sha256").unpack1("H*")
# => "609a62b5b687ba6592b12a552c79fe3bf19e4e145a167b795b7acab5e89fa0f6"
OpenSSL::PKCS5.pbkdf2_hmac("secret", "", 2, 70, OpenSSL::Digest::SHA512.new).unpack1("H*")
# => "6b533c860adcb74f18e4b80baecf78fbe7d46fc6960f2b4e715cbdbbf40592bb23c36328601b33a6ad80add7b392fe297d12a16ac3b8e756dfdc043e898b52405de4d165e1f6"
OpenSSL::PKCS5.pbkdf2_hmac_sha1("secret", "salt", 2, 8)
# => "i/*\xDD\x1A\xCCk\xE3"
OpenSSL::KDF.pbkdf2_hmac("secret", salt: "salt", iterations: 0, length: 32, hash: "sha256")
# !> OpenSSL::KDF::KDFError: PKCS5_PBKDF2_HMAC: invalid iteration count
OpenSSL::KDF.pbkdf2_hmac("secret", salt: "salt", iterations: 1, length: 32)
# !> ArgumentError: missing keyword: :hash
OpenSSL::KDF.hkdf("secret", salt: "salt", info: "x", length: 8, hash: "sha256")
# => "\xB8i\x008\xF3\x82}\xEA"
[OpenSSL::Random.random_bytes(20).size, OpenSSL::Random.random_bytes(20) == OpenSSL::Random.random_bytes(20)]
# => [20, false]
[OpenSSL.secure_compare("a", "ab"), OpenSSL.fixed_length_secure_compare("a", "a")]
# => [false, true]
