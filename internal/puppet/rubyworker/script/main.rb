# frozen_string_literal: true

module PurserWorker
  # The process, which forks for each compile. Where it cannot, it serves one compile and ends.
  module Main
    # What Puppet has loaded before the code of modules runs. Most of it waits until it is used.
    AT_ONCE = %w[json yaml erb uri pathname time socket etc rbconfig].freeze
    ON_DEMAND = {
      IPAddr: 'ipaddr', Digest: 'digest', Base64: 'base64', CGI: 'cgi', Resolv: 'resolv', OpenSSL: 'openssl', Zlib: 'zlib',
      SecureRandom: 'securerandom', OpenStruct: 'ostruct', StringIO: 'stringio', StringScanner: 'strscan', Gem: 'rubygems',
      FileUtils: 'fileutils', Tempfile: 'tempfile', Timeout: 'timeout', Forwardable: 'forwardable', Singleton: 'singleton',
      Monitor: 'monitor', Benchmark: 'benchmark', Net: 'net/http'
    }.freeze
    LIFELINE = 3

    class << self
      def run
        take_pipes
        forks = Process.respond_to?(:fork)
        watch_lifeline if forks
        AT_ONCE.each { |library| require library }
        ON_DEMAND.each { |name, library| Object.autoload(name, library) unless Object.const_defined?(name) }
        @output.write("started\n")
        1.step do |count|
          exit!(0) unless @input.gets
          preload if count == 2
          forks ? report(Process.wait2(fork { serve }).last) : serve
        end
      end

      # Runs what code has left for the end, such as removing temporary files.
      def stop
        Thread.current[:purser_unobserved] = true
        exit(0)
      end

      def die(reason)
        @errors.puts(reason)
        exit!(1)
      end

      private

      # Code may print and read as it likes.
      def take_pipes
        @input = STDIN.dup.binmode
        @output = STDOUT.dup.binmode
        @errors = STDERR.dup
        @output.sync = @errors.sync = true
        STDIN.reopen(File::NULL)
        STDOUT.reopen(File::NULL, 'w')
      end

      def watch_lifeline
        lifeline = IO.for_fd(LIFELINE)
        lifeline.close_on_exec = true
        Thread.new do
          lifeline.read
          Process.kill(:KILL, -Process.getpgrp)
        end
      end

      # There are many compiles, so loading once is cheaper than on demand in each.
      def preload
        %w[ipaddr digest cgi resolv openssl securerandom].each do |library|
          require library
        rescue LoadError
          next
        end
      end

      def report(status)
        how = status.signaled? ? "signal #{Signal.signame(status.termsig)}" : "exit status #{status.exitstatus}"
        @output.write("\0#{how}\n")
      end

      def serve
        Module.prepend(Classes::Hooks)
        Object.prepend(Code.hooks.tap { |hooks| hooks.__send__(:private, *hooks.instance_methods) })
        Kernel.singleton_class.prepend(Code.hooks)
        Machine.install
        @output.write("ready\n")
        Channel.serve_compile(@input, @output)
      end
    end
  end
end

PurserWorker::Main.run
