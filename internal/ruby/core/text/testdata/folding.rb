["ß", "ẞ", "SS", "s"].map { |s| s.match?(/\Ass\z/i) }
# => [true, true, true, false]
["ss", "Sſ", "s"].map { |s| s.match?(/\Aß\z/i) }
# => [true, true, false]
["oﬃce", "oﬀice", "ofﬁce", "oﬀce"].map { |s| s.match?(/\Aoffice\z/i) }
# => [true, true, true, false]
["ß" =~ /\Ass+\z/i, "ß" =~ /\As[s]\z/i, "ß" =~ /ss/, "ß" =~ /\p{Lu}/i]
# => [nil, nil, nil, 0]
["ss" =~ /\A[[:alpha:]]\z/i, "ssé" =~ /\A[[:alpha:]]é/i, "ssé" =~ /\A[^0-9]é/i]
# => [nil, 0, nil]
["task_é".scan(/[^\W_]/i), "task é".gsub(/[[:^ascii:]]/i, "?"), "task-é".gsub(/[\W]/i, "_")]
# => [["t", "a", "s", "k"], "task ?", "task__"]
["\u212A" =~ /[a-z]/i, "\u212A" =~ /[\w]/i, "k" =~ /[\u212Aé]/i]
# => [0, nil, 0]
