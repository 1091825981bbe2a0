# Runs Puppet's own lookup application for each key and merge of a job. The node is compiled once, by the application.
require 'stringio'
require 'puppet/application/lookup'

def application(key, options)
  command_line = Puppet::Util::CommandLine.new('puppet', ['lookup', key])
  Puppet::Application::Lookup.new(command_line).tap { |app| app.options.merge!(options) }
end

# Returns what the application prints, or nil if it fails.
def printed(app)
  $stdout = StringIO.new
  app.main
rescue SystemExit => e
  $stdout.string if e.success?
rescue StandardError
  nil
ensure
  $stdout = STDOUT
end

RealPuppet.serve do |job|
  RealPuppet.attempt(600) do
    answers = []
    RealPuppet.in_environment(job, 'production') do |environment|
      application('', node: RealPuppet.node_for(job, environment), compile: true).generate_scope do |scope|
        job['questions'].each do |key, merge|
          app = application(key, render_as: :json, merge: merge.empty? ? nil : merge)
          app.define_singleton_method(:generate_scope) { |&block| block.call(scope) }
          answers << printed(app)
        end
      end
    end
    { 'answers' => answers }
  end
end
