t = "a\n  <%- if true -%>\n  b <%- 1 -%> c\n<% end %>\n<%= 1 -%>\r\n<%% %%> -%> %>\n<%# c\n %>\n"
ERB.new(t, trim_mode: "-").result
# => "a\n  b  c\n\n1<% %%> -%> %>\n\n"
t = "<% 1 %>\na<% 2 %>\n% x = 3\n%% y\n<%= 4 %>\n"
[nil, ">", "<>", "%", "%<>", "%-"].map { |mode| ERB.new(t, trim_mode: mode).result }
# => ["\na\n% x = 3\n%% y\n4\n", "a% x = 3\n%% y\n4", "a\n% x = 3\n%% y\n4", "\na\n% y\n4\n", "a\n% y\n4", "\na\n% y\n4\n"]
["<%= 1 %>  <%- 2 %>x", "<%= '%%>' %>", "<%= '<%%' %>", "a <% 1", "<% # c %>lost\nmore<%= 1 %>", "<%=\n1\n%>", "<%-# c -%>\nx", "\#{1} \\ \" é\r\n", "", "<% _erbout << 'x' %>", "<%= %>", "<%%= 1 %>"].map { |t| ERB.new(t, trim_mode: "-").result }
# => ["1x", "%>", "<%%", "a  1", "1", "1", "x", "\#{1} \\ \" é\r\n", "", "x", "", "<%= 1 %>"]
ERB.new("<% case 1 -%>\n<% when 1 -%>\none\n<% end -%>\n", trim_mode: "-").result
# => "one\n"
ERB.new("<% x = [ -%>\n<% 1, -%>\n<% 2 ] -%>\n<% .map(&:succ) -%>\n<%= x %>", trim_mode: "-").result
# => "[2, 3]"
ERB.new("a<%\n=begin %>\nb<%= 1 %>\n<%\n=end %>\nc", trim_mode: "-").result
# => "a"
ERB.new("a<%- # the last line -%>", trim_mode: "-").result
# => "a"
["<%-# c %>\n<%% a %>", "<% # c %><%# two\nlines %>a<%= 1 %>\nb<%= 2 %>\nc"].map { |t| ERB.new(t, trim_mode: "-").result }
# => ["<% a %>", "2\nc"]
[">", "<>", "%"].map { |mode| ERB.new("a %>\nb<% 1 %>\r\n<% 1 # c\n%>\n<% # c %>x\ny\n", trim_mode: mode).result }
# => ["a %>by\n", "a %>\nb\n\ny\n", "a %>\nb\r\n\ny\n"]
ERB.new("<%= 1 %>  <%- 2 -%>\n  <%- 3 %>a", trim_mode: "%-").result
# => "1  a"
