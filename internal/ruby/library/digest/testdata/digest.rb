%w[MD5 SHA1 SHA256 SHA384 SHA512].map { |name| Digest.const_get(name).hexdigest("héllo") }
# => ["be50e8478cf24ff3595bc7307fb91b50", "35b5ea45c5e41f78b46a937cc74d41dfea920890", "3c48591d8d098a4538f5e013dfcf406e948eac4d3277b10bf614e295d6068179", "19d752a0be2905196c631f6a82a3169a58b1d850f2773d88702d8ca77dcdd25cfed091bc38c38b7efff287514831f61a", "a67e831011aa41ebb2a218c8ff727f1c60d62f06e1681678d176a81cd72ee69e7250c4c943cacbab28e42768615a5c41b6b0d42591d2c26a65670b38e97306dc"]
[Digest::MD5.digest("a"), Digest::SHA1.base64digest(""), Digest.hexencode("\xFFa"), Digest::MD5.digest("a").encoding]
# => ["\f\xC1u\xB9\xC0\xF1\xB6\xA81\xC3\x99\xE2iw&a", "2jmj7l5rSw0yVb/vlWAYkK/YBwk=", "ff61", #<Encoding:ASCII-8BIT>]
d = Digest::SHA256.new; d << "a"; d.update("b"); copy = d.dup; copy << "c"; [d.hexdigest, copy.to_s, d.digest_length, d.block_length]
# => ["fb8e20fc2e4c3f248c60c39bd652f3c1347298bb977b8b4d5903b85055620603", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad", 32, 64]
d = Digest::MD5.new; d << "a"; [d.hexdigest("b"), d.hexdigest, (d << "a").hexdigest!, d.hexdigest, d.inspect]
# => ["92eb5ffee6ae2fec3ad71c777531578f", "d41d8cd98f00b204e9800998ecf8427e", "0cc175b9c0f1b6a831c399e269772661", "d41d8cd98f00b204e9800998ecf8427e", "#<Digest::MD5: d41d8cd98f00b204e9800998ecf8427e>"]
[Digest::MD5.new == Digest::MD5.new, Digest::MD5.new == "d41d8cd98f00b204e9800998ecf8427e", Digest::MD5.new == "x"]
# => [true, true, false]
[Digest::SHA2.hexdigest("a"), Digest::SHA2.new(384).hexdigest("a"), Digest::SHA2.hexdigest("a", 512)]
# => ["ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb", "54a59b9f22b0b80880d8427e548b7c23abd873486e1f035dce9cd697e85175033caa88e6d57bc35efae0b5afd3145f31", "1f40fc92da241694750979ee6cf582f2d5d7d28e18335de05abc54d0560e0f5302860c652bf08d560252aa5e74210546f369fbbbce8c12cfc7957b2652fe9a75"]
Digest::SHA2.new(1)
# !> ArgumentError: unsupported bit length: 1
Digest::MD5.hexdigest(1)
# !> TypeError: no implicit conversion of Integer into String
Digest::MD5.hexdigest(nil)
# !> TypeError: no implicit conversion of nil into String
Digest::MD5.hexdigest
# !> ArgumentError: no data given
Digest::MD5.hexdigest("node.example.com").hex % 60
# => 38
Digest::SHA1.new.update("a").reset.base64digest
# => "2jmj7l5rSw0yVb/vlWAYkK/YBwk="
[Zlib.crc32("hello"), Zlib.crc32("lo", Zlib.crc32("hel")), Zlib.crc32, Zlib.adler32("hello"), Zlib.adler32("lo", Zlib.adler32("hel"))]
# => [907060870, 907060870, 0, 103547413, 103547413]
Zlib.crc32(1)
# !> TypeError: no implicit conversion of Integer into String
