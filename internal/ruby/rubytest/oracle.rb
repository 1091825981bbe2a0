# Reads snippets and writes their results, each ended by a NUL. Every snippet runs in a process of its own.
%w[json yaml set ipaddr digest base64 cgi uri pathname time resolv openssl securerandom erb ostruct stringio strscan
   zlib forwardable singleton].each { |library| require library }

-> do
  results = $stdout.dup
  $stdout.reopen(File::NULL)
  $stdin.read.split("\0").each do |code|
    Process.wait(fork do
      line = begin
        "# => #{RubyVM::InstructionSequence.compile(code, 'snippet.rb', 'snippet.rb').eval.inspect}"
      rescue SyntaxError
        '# !> SyntaxError'
      rescue Exception => e
        "# !> #{e.class}: #{e.message}"
      end
      results.syswrite(line.b.gsub("\0", '\\\\0') + "\0")
      exit!
    end)
  end
end.call
