# Runs the installed Puppet's compiler on given inputs alone: it reads no configuration of this machine, probes no
# facts, and keeps its state in one private folder.
require 'json'
require 'timeout'
require 'facter'

module RealPuppet
  # What Facter answers, and what $settings has in place of the private folder's values.
  FACTS = {}
  SETTINGS = {}
  # Every entry that Puppet logs.
  LOG = []
  Fact = Struct.new(:value)

  module GivenSettings
    def merge_settings(environment, in_this_scope = true)
      super
      qualified = compiler.qualified_variables
      SETTINGS.each do |name, value|
        qualified["settings::#{name}"] = qualified['settings::all_local'][name] = value
        effective_symtable(false)[name] = value if in_this_scope
      end
    end
  end

  class << self
    def start(home, *flags)
      Encoding.default_external = Encoding::UTF_8
      Facter.define_singleton_method(:value) { |name| FACTS.dig(*name.to_s.split('.')) }
      Facter.define_singleton_method(:to_hash) { FACTS }
      %i[fact []].each { |m| Facter.define_singleton_method(m) { |name| value(name)&.then { |v| Fact.new(v) } } }
      require 'puppet'
      folders = %w[confdir codedir vardir logdir rundir ssldir publicdir vendormoduledir basemodulepath]
      Puppet.initialize_settings(folders.map { |name| "--#{name}=#{home}/#{name}" } + flags)
      Puppet::Util::Log.close_all
      Puppet::Util::Log.newdesttype(:kept) { define_method(:handle) { |entry| LOG << entry } }
      Puppet::Util::Log.newdestination(:kept)
      Puppet::Parser::Scope.prepend(GivenSettings)
      @home = home
    end

    # Yields an environment, under each of some names, for a job's root, manifest and modulepath. Where the job has
    # none of the last two, environment.conf decides.
    def in_environment(job, *names)
      conf = Puppet::Settings::EnvironmentConf.load_from(job['root'], [])
      all = names.map do |name|
        written = Puppet::Node::Environment.split_path(conf.modulepath.gsub('$environment', name))
        folders = job['modulepath'] || written.reject { |folder| folder.start_with?('$') }
        environment = Puppet::Node::Environment.create(name.to_sym, folders, job['manifest'] || conf.manifest)
        environment.define_singleton_method(:configuration) { conf }
        environment
      end
      loader = Puppet::Environments::Static.new(*all)
      loader.define_singleton_method(:get_conf) { |_| conf }
      Puppet[:hiera_config] = job['hiera_config'] if job['hiera_config']
      $LOAD_PATH.concat(all.first.modulepath.flat_map { |folder| Dir["#{folder}/*/lib"] } - $LOAD_PATH) if @forked
      Puppet.override(current_environment: all.first, environments: loader, rich_data: true) { yield all.first }
    end

    # Returns a job's node as a server has it. The block, if there is one, makes it from the facts.
    def node_for(job, environment)
      name = job['node']
      FACTS.replace(job['facts'])
      SETTINGS.replace(job['settings'] || {})
      facts = Puppet::Node::Facts.new(name, Marshal.load(Marshal.dump(job['facts'])))
      if block_given?
        node = yield facts
      else
        classification = { classes: job['classes'], parameters: job['parameters'] }.compact
        node = Puppet::Node.new(name, environment: environment, facts: facts, **classification)
        node.fact_merge(facts)
      end
      node.trusted_data = Puppet::Context::TrustedInformation.new('local', name, {}).to_h.merge(job['trusted'] || {})
      node.add_server_facts({ 'serverversion' => Puppet.version.to_s }.merge(job['server_facts'] || {}))
      node
    end

    def compile(node)
      Puppet::Parser::Compiler.compile(node).filter(&:virtual?)
    end

    # Writes a greeting, and then answers each job: a line of JSON in, a line of JSON out. Each runs in a fork, so none
    # sees what another has loaded or changed. Where there is no fork, the process ends after one.
    def serve(&answer)
      jobs, answers = $stdin.dup, $stdout.dup
      $stdin.reopen(File::NULL)
      $stdout.reopen($stderr) # modules may print
      answers.sync = true
      forks = Process.respond_to?(:fork)
      warm_up if forks
      answers.puts JSON.generate(version: Puppet.version, once: !forks)
      @forked = true
      jobs.each_line do |line|
        work = -> { answers.puts JSON.generate(answer.call(JSON.parse(line, max_nesting: false)), max_nesting: false) }
        break work.call unless forks

        answers.puts '{"crashed":true}' unless in_fork(&work)
      end
    end

    # Returns what the block does, or its error in the same form.
    def attempt(seconds, &block)
      Timeout.timeout(seconds, Timeout::Error, "Puppet took over #{seconds} seconds", &block)
    rescue StandardError, ScriptError, SecurityError, SystemStackError => e
      { 'error' => e.message.dup.force_encoding(Encoding::UTF_8).scrub }
    end

    # Makes Ruby's own ways to the network fail, for systems that cannot take it from a process.
    def refuse_network
      require 'socket'
      refusal = ->(*) { raise SocketError, 'there is no network while a catalog is verified' }
      [TCPSocket, UDPSocket, Socket].each { |kind| kind.prepend(Module.new { define_method(:initialize, &refusal) }) }
      [Addrinfo, Socket].each { |kind| kind.define_singleton_method(:getaddrinfo, &refusal) }
      IPSocket.define_singleton_method(:getaddress, &refusal)
    end

    private

    def in_fork
      child = fork do
        yield
        exit!(0)
      ensure
        exit!(1)
      end
      Process.wait(child)
      child = nil
      $?.success?
    ensure
      Process.kill(:KILL, child) if child
    end

    # Loads the evaluator once, before any fork. Types with providers must wait, since these read facts as they load.
    def warm_up
      File.write("#{@home}/warm.pp", "class a(Integer $x = 1) { notify { 'a': } } include a")
      job = { 'root' => @home, 'manifest' => "#{@home}/warm.pp", 'node' => 'warm', 'facts' => { 'kernel' => 'Linux' } }
      in_environment(job, 'production') { |environment| compile(node_for(job, environment)).to_json }
      LOG.clear
    end
  end
end
