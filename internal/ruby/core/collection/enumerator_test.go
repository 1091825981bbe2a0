package collection_test

import (
	"testing"

	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/rubytest"
	"github.com/purser-iac/purser/internal/ruby/standard"
)

func TestCloseUnwindsSuspendedEnumerators(t *testing.T) {
	in := standard.Runtime().New(ruby.Host{})
	rubytest.Result(in, `$open = true; Enumerator.new { |y| begin; loop { y << 1 }; ensure; $open = false; end }.next`)
	before := rubytest.Result(in, `$open`)
	in.Close()
	if after := rubytest.Result(in, `$open`); before != "# => true" || after != "# => false" {
		t.Errorf("before Close %s, after %s", before, after)
	}
}
