["test".crypt("$1$1"), "secret".crypt("$1$saltsaltsalt$x"), "".crypt("$1$")]
# => ["$1$1$Bp8CU9Oujr9SSEw53WV6G.", "$1$saltsalt$9xy1btjgzLYfb7hivXtC//", "$1$$qRPK7m23GJusamGpoGLby/"]
["secret".crypt("$5$salt"), "sécret".crypt("$6$0123456789abcdefXYZ"), "secret".crypt("$6$"), "secret".crypt("$6$a$b")]
# => ["$5$salt$kpa26zwgX83BPSR8d7w93OIXbFt/d3UOTZaAu5vsTM6", "$6$0123456789abcdef$J6RGYTykQ4w0Fx8IY.mf6TmIHqU71A17KaD5yngf4Mdas.ScC2fzeicpcCh86RJhpYl1tlPrLZnnyb5uJh2PJ1", "$6$$2M9DchxW4txWyTYoZrH9D3VvAAQxBpEezYsLY6Cao.jwzEXpyL9xwip9hiUZX7GqTqe/E/z6iKvZqXUuqniQH.", "$6$a$DkL.VXUfAmPhzDh.OEz4mRpnHS/zKOvB4eLJuV07HjGZRVaYToFFKaEKnIoL.eZI6Vq5tRCyIzPnM6lJn/E7Y0"]
["secret".crypt("$6$rounds=1000$salt"), "secret".crypt("$5$rounds=5000$salt"), "secret".crypt("$6$rounds=1000$")]
# => ["$6$rounds=1000$salt$HNxBeBnDfSfUrTj6KiLnmd7tGCvHEmcExh8kl/S0cZ5WrCciNZgfhbpkeFQ4JfkHX.8vPq45lY0iINnCx1Lkm.", "$5$rounds=5000$salt$kpa26zwgX83BPSR8d7w93OIXbFt/d3UOTZaAu5vsTM6", "$6$rounds=1000$$ItXvd09GbF48UthMn1jgF27i.UiFK6lQrMQFgQ..At.nPPv1mKG8frk6rDmddXVUHVAV.2.X7lBqxtKoTwrXx0"]
%w[2a 2b 2x 2y].map { |version| "secret".crypt("$#{version}$04$abcdefghijklmnopqrstuv") }
# => ["$2a$04$abcdefghijklmnopqrstuu2r9OfJnfCsdneAXAGHnS4UpFFP8WIrW", "$2b$04$abcdefghijklmnopqrstuu2r9OfJnfCsdneAXAGHnS4UpFFP8WIrW", "$2x$04$abcdefghijklmnopqrstuu2r9OfJnfCsdneAXAGHnS4UpFFP8WIrW", "$2y$04$abcdefghijklmnopqrstuu2r9OfJnfCsdneAXAGHnS4UpFFP8WIrW"]
[("x" * 80).crypt("$2b$04$......................"), "".crypt("$2b$04$......................")]
# => ["$2b$04$......................SZFhVdUK5wGKY4lx/QrgUMHG0XsWjbi", "$2b$04$......................w74bL5gU7LSJClZClCa.Pkz14aTv/XO"]
["secret".crypt("ab"), "a long password".crypt("Z./"), "".crypt(".."), "é".crypt("zz")]
# => ["abNANd1rDfiNc", "Z.JU4fA1VayPg", "..X8NBuQ4l6uQ", "zzP2qt1PXrFOI"]
["$6$rounds=10$salt", "$9$x", "$2b$04$short", "$6$a b", "$6$a:b", "a-", "*0"].map { |salt| "x".crypt(salt) rescue $!.class }
# => ["*0", "*0", "*0", "*0", "*0", "*0", "*1"]
"x".crypt("a")
# !> ArgumentError: salt too short (need >=2 bytes)
"x\0".crypt("ab")
# !> ArgumentError: string contains null byte
"x".crypt("$6$salt").encoding
# => #<Encoding:ASCII-8BIT>
