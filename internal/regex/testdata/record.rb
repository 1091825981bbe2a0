# Reads cases, one JSON object a line with source, flags and texts, and prints them with Ruby's answers.
require 'json'
$VERBOSE = nil

def spans(match)
  (0...match.size).flat_map { |i| match.offset(i).map { |at| at ? match.string[0, at].bytesize : -1 } }
end

ARGF.each_line do |line|
  row = JSON.parse(line).slice('source', 'flags', 'texts')
  begin
    regexp = Regexp.new(row['source'], row['flags'])
    row.update(to_s: regexp.to_s, inspect: regexp.inspect, spans: row['texts'].map { |text| regexp.match(text) { spans(_1) } })
  rescue RegexpError => e
    row.update('texts' => [], error: e.message)
  end
  puts JSON.generate(row)
end
