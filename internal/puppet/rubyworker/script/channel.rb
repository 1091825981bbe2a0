# frozen_string_literal: true

module PurserWorker
  # Requests in both directions. They nest: whoever waits for an answer serves the other side meanwhile.
  module Channel
    ANSWERS = %w[return raise leave].freeze
    # Thrown to leave the running request in a way that no rescue sees.
    LEAVE = Object.new

    # Held from a request to its answer, except while code of a module runs, which may have started threads.
    @turn = Mutex.new

    class << self
      def serve_compile(input, output)
        @input = input
        @output = output
        @turn.lock
        await
      end

      def forward(kind, leading, arguments, block)
        keywords = Hash === arguments.last && Hash.ruby2_keywords_hash?(arguments.last)
        arguments[-1] = {}.update(arguments.last) if keywords # without the mark
        request(kind, *leading, block, keywords, *arguments)
      end

      def request(kind, *operands)
        outcome, value = in_turn do
          write(kind, operands)
          await
        end
        Kernel.raise(value) if outcome == 'raise'
        Kernel.throw(LEAVE, value) if outcome == 'leave'
        value
      end

      private

      def in_turn(&block) = @turn.owned? ? yield : @turn.synchronize(&block)

      def out_of_turn
        @turn.unlock
        yield
      ensure
        @turn.lock
      end

      # A break, a return or a throw may pass through here. It goes on once purser has left what it was doing.
      def await
        kind, operands = nil
        until ANSWERS.include?(kind)
          mark = Twins.mark
          kind, operands = read
          serve(kind, operands, mark) unless ANSWERS.include?(kind)
        end
        [kind, operands.first]
      ensure
        await unless ANSWERS.include?(kind) || @stopped
      end

      def serve(kind, operands, mark)
        answer = ['leave', [nil]]
        passed = Kernel.catch(LEAVE) do
          answer = out_of_turn { attempt(kind, operands) }
          nil
        end
        answer = ['leave', [passed]] if passed
      ensure
        write(*answer)
        Twins.forget_since(mark)
      end

      def attempt(kind, operands)
        ['return', [perform(kind, *operands)]]
      rescue Exception => e # whatever it is, it fails the call and not the worker
        message = e.message.to_s unless Classes.joined?(e.class)
        ['raise', [e, message, *Code.place(e.backtrace), *details(e)]]
      end

      def details(error)
        case error
        when UncaughtThrowError then [:tag, error.tag]
        when NameError then [:name, error.name, :receiver, error.receiver]
        end
      rescue ArgumentError # it was made without a receiver
        nil
      end

      def perform(kind, *operands)
        case kind
        when 'send', 'call', 'instance_exec', 'class_exec' then call(kind, *operands)
        when 'locate' then Code.place(Kernel.caller)
        else Code.public_send(kind, *operands)
        end
      end

      def call(kind, callee, receiver, block, keywords, *arguments)
        options = keywords ? arguments.pop : {}
        case kind
        when 'send' then receiver.__send__(callee, *arguments, **options, &block)
        when 'call' then callee.call(*arguments, **options, &block)
        when 'instance_exec' then receiver.instance_exec(*arguments, **options, &callee)
        else receiver.class_exec(*arguments, **options, &callee)
        end
      end

      def write(kind, operands)
        unbroken do
          terms = operands.map { |operand| Terms.encode(operand) }
          @output.write(JSON::State.new(max_nesting: 0).generate([kind, Twins.take_records, terms]), "\n")
        end
      end

      def read
        unbroken do
          kind, records, terms = JSON.parse(@input.gets&.force_encoding(Encoding::UTF_8) || '["stop"]')
          Main.stop if (@stopped = kind == 'stop')
          extensions, records = records.partition { |record| record.first == 'extension' }
          records.each { |record| Twins.apply(*record) }
          operands = terms.map { |term| Terms.decode(term) }
          extensions.each { |_, name, source| Code.run_own(name, source) }
          [kind, operands]
        end
      end

      # After half a message the two sides no longer agree, so a timeout has to wait, and a failure is the end.
      def unbroken(&block)
        Thread.handle_interrupt(Object => :never, &block)
      rescue StandardError, ScriptError, SystemStackError => e
        Main.die("#{e.class}: #{e.message} (#{e.backtrace.first})")
      end
    end
  end
end
