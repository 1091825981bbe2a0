# Rewrites the answers in the given files with those of the installed Puppet:
#   ruby -I PUPPET_LIB record.rb FILE...
# The words after "!!>" are chosen by hand. They stay if Puppet's error has them.
require 'json'
require 'puppet'
require 'puppet_pal'

def answer(compiler, expression, words)
  value = Puppet::Pops::Evaluator::Runtime3Converter.convert(compiler.evaluate_string("[#{expression}]"), nil, nil)
  options = { rich_data: true, symbol_as_string: true, local_reference: false }
  data = Puppet::Pops::Serialization::ToDataConverter.convert(Puppet::Resource.value_to_json_data(value), options)
  "==> #{JSON.generate(data)[1..-2]}"
rescue StandardError, SystemStackError, NotImplementedError => e
  ['!!>', *words.split.select { |word| e.message.downcase.include?(word.downcase) }].join(' ')
end

def record(file)
  lines = File.readlines(file, chomp: true)
  Puppet::Pal.in_tmp_environment('record', modulepath: [], facts: {}) do |pal|
    pal.with_catalog_compiler(code_string: lines.grep(/\Atype /).join("\n") + "\n") do |compiler|
      lines.map! do |line|
        next line if line.start_with?('type ')

        expression = line.sub(/ (==>|!!>).*/, '')
        "#{expression} #{answer(compiler, expression, line[/ !!>(.*)/, 1] || '')}"
      end
    end
  end
  File.write(file, lines.join("\n") + "\n")
end

Puppet.initialize_settings
ARGV.each { |file| Process.wait(fork { record(file) }) } # printing a TypeSet changes how Puppet prints later types
