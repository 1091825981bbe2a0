package rubytype_test

import (
	"strings"
	"testing"
)

// A search that spares the block some resources must find what running it on all of them finds.
func TestSearchesFindWhatTheBlockWould(t *testing.T) {
	const manifest = `
		thing { 'a': x => 'one', y => 'b' }
		thing { 'b': x => 'two', y => 'ONE' }
		thing { 'c': x => 'one' }
		thing { 'd': y => 'c' }
		notify { ['m', 'n']: }`
	const isThing = "r.is_a?(Puppet::Type.type(:thing))"
	attributes := []string{
		"newparam(:x); newparam(:y)",
		"newproperty(:x); newproperty(:y, array_matching: :all)",
		"newparam(:x) { munge(&:to_sym) }; newparam(:y) { unmunge { |v| v.downcase } }",
		"newparam(:x); newparam(:y) { def value; $reads = $reads.to_i + 1; $reads.odd? ? 'one' : 'two'; end }",
		"newparam(:x); newparam(:y); def [](name); name == :y ? 'one' : super; end",
		"newparam(:x); newparam(:y); autorequire(:user) { catalog.resource(:thing, 'b')[:x].replace('one') if title == 'c'; nil }",
		"newparam(:x); newparam(:y); autorequire(:user) { catalog.resource(:thing, 'a')[:x] = 'two' if title == 'c'; nil }",
		"newparam(:x); newparam(:y); autorequire(:user) { catalog.resource(:thing, 'a').delete(:x) if title == 'c'; nil }",
		"newparam(:x); newparam(:y); def title; 'c'; end",
		"newparam(:x); newparam(:y); def is_a?(_); self[:x] == 'one'; end",
		"newparam(:x); newparam(:y); ::String.class_eval { def ==(_) = true }",
		"newparam(:x); newparam(:y); validate { define_singleton_method(:[]) { |_| 'one' } if title == 'b' }",
	}
	blocks := []string{
		isThing,
		isThing + " && r[:x] == self[:x]",
		isThing + " && r[:x] != 'one' && r[:y]",
		isThing + " && r[:x] == :one",
		"next unless " + isThing + "\nr[:x] == self[:y] || r.title == self[:y] || (r[:y] && r[:y] == self[:x])",
		"next unless " + isThing + "\nnext unless r[:y] == 'one'\nr[:name] != title",
		"next unless " + isThing + "\nwarning(r.title)\nr[:x] == 'two'",
		"next true unless " + isThing + "\nr[:x] == 'two'",
		"r.kind_of?(Puppet::Type::Notify) && r[:name] == 'n'",
		"r.is_a?(Puppet::Type) && r.title == 'm'",
		isThing + " && r[:unheard_of] == 1",
	}
	for _, attribute := range attributes {
		for _, block := range blocks {
			outcome := func(resources string) string {
				rule := "autorequire(:file) { warning(" + resources + ".select { |r|\n" + block + "\n}.map(&:ref).inspect); nil }"
				compiled, _ := load(t, attribute+"\n"+rule, manifest).Compile(t.Context(), node("Linux")) // the log has the error
				return logOf(compiled)
			}
			got, want := outcome("catalog.resources"), outcome("catalog.resources.to_a")
			if got != want || !strings.Contains(want, "Thing[") {
				t.Errorf("with %s,\n%s\ngives\n%s\nwant\n%s", attribute, block, got, want)
			}
		}
	}
}
