module Puppet::Util::Execution
  class ProcessOutput < String
    attr_reader :exitstatus

    def initialize(text, exitstatus)
      super(text)
      @exitstatus = exitstatus
    end
  end

  module_function

  # Given any options, those that are left out are off.
  def execute(command, options = { failonfail: true, combine: true })
    raise ArgumentError, 'purser cannot run a program as another user' if options[:uid] || options[:gid]

    words = Array(command).flatten.map(&:to_s)
    variables = options.fetch(:override_locale, true) ? { 'LANG' => 'C', 'LC_ALL' => 'C', 'LANGUAGE' => nil } : {}
    variables.update((options[:custom_environment] || {}).to_h { |name, text| [name.to_s, text&.to_s] })
    how = { in: options[:stdinfile] || File::NULL, err: options[:combine] ? %i[child out] : File::NULL }
    how[:chdir] = options[:cwd] if options[:cwd]
    output = IO.popen(variables, command.is_a?(Array) ? words : words.first, **how, &:read)
    output = '' if options[:squelch]
    if options[:failonfail] && !$?.success?
      shown = options[:sensitive] ? '[redacted]' : words.join(' ')
      raise Puppet::ExecutionFailure, "Execution of '#{shown}' returned #{$?.exitstatus}: #{output.strip}"
    end
    ProcessOutput.new(output, $?.exitstatus)
  rescue Errno::ENOENT, Errno::EACCES => e
    raise Puppet::ExecutionFailure, "Execution of '#{words.first}' returned 1: #{e.message}" if options[:failonfail]

    ProcessOutput.new('', 1)
  end

  def execpipe(command, failonfail = true, &block)
    output = IO.popen({ 'LANG' => 'C', 'LC_ALL' => 'C' }, "#{Array(command).join(' ')} 2>&1", &block)
    raise Puppet::ExecutionFailure, output.to_s if failonfail && !$?.success?

    output
  end
end
