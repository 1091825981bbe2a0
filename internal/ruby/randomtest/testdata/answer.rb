# Reads a snippet a line, and writes its result as rubytest.Result does. All run in this process, so none may change a class.
%w[json yaml set ipaddr digest base64 cgi uri pathname time erb ostruct stringio strscan zlib timeout].each { require _1 }

Endless = Class.new(Exception)

$stdin.read.each_line(chomp: true) do |code|
  line = begin
    Timeout.timeout(5, Endless) { "# => #{RubyVM::InstructionSequence.compile(code, 'snippet.rb').eval.inspect}" }
  rescue Endless, NoMemoryError
    'endless'
  rescue SyntaxError
    '# !> SyntaxError'
  rescue Exception => e
    "# !> #{e.class}: #{e.message}"
  end
  puts line.b.gsub("\0") { '\0' }.gsub("\n") { '\n' }.gsub(/0x\h{16}/, '0x').sub(/ +\z/, '')
end
