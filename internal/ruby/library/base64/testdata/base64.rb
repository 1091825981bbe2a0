[Base64.encode64(""), Base64.encode64("a"), Base64.encode64("x" * 50), Base64.strict_encode64("x" * 50)]
# => ["", "YQ==\n", "eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4\neHh4eHg=\n", "eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHg="]
[Base64.urlsafe_encode64("\xFF\xFE"), Base64.urlsafe_encode64("\xFF\xFE", padding: false)]
# => ["__4=", "__4"]
["YQ==", "YQ", "Y Q\n==Yg==", "Y", "YW=Jj", "w6k=", "=YQ", "YWI=YQ", "!!"].map { |text| Base64.decode64(text) }
# => ["a", "a", "a", "", "a", "\xC3\xA9", "a", "ab", ""]
[Base64.decode64("w6k=").encoding, Base64.decode64("w6k=").force_encoding("UTF-8")]
# => [#<Encoding:ASCII-8BIT>, "é"]
["YQ==", "YQ", "YR==", "YQ==\n", ""].map { |text| Base64.strict_decode64(text) rescue $!.message }
# => ["a", "invalid base64", "invalid base64", "invalid base64", ""]
["__4=", "__4", "YQ", "YQ=", "Y", "//4="].map { |text| Base64.urlsafe_decode64(text) rescue $!.message }
# => ["\xFF\xFE", "\xFF\xFE", "a", "invalid base64", "invalid base64", "\xFF\xFE"]
Base64.encode64(1)
# !> TypeError: no implicit conversion of Integer into String
Base64.decode64(nil)
# !> NoMethodError: undefined method `unpack1' for nil:NilClass
