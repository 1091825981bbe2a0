// Package standard puts together the core classes and the libraries of purser's Ruby.
package standard

import (
	"slices"
	"sync"

	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/core/collection"
	"github.com/purser-iac/purser/internal/ruby/core/kernel"
	"github.com/purser-iac/purser/internal/ruby/core/number"
	"github.com/purser-iac/purser/internal/ruby/core/text"
	"github.com/purser-iac/purser/internal/ruby/library/base64"
	"github.com/purser-iac/purser/internal/ruby/library/clock"
	"github.com/purser-iac/purser/internal/ruby/library/digest"
	"github.com/purser-iac/purser/internal/ruby/library/files"
	"github.com/purser-iac/purser/internal/ruby/library/gem"
	"github.com/purser-iac/purser/internal/ruby/library/json"
	"github.com/purser-iac/purser/internal/ruby/library/marshal"
	"github.com/purser-iac/purser/internal/ruby/library/network"
	"github.com/purser-iac/purser/internal/ruby/library/ostruct"
	"github.com/purser-iac/purser/internal/ruby/library/pretty"
	"github.com/purser-iac/purser/internal/ruby/library/psych"
	"github.com/purser-iac/purser/internal/ruby/library/securerandom"
	"github.com/purser-iac/purser/internal/ruby/library/shellwords"
	"github.com/purser-iac/purser/internal/ruby/library/stringio"
	"github.com/purser-iac/purser/internal/ruby/library/strscan"
	"github.com/purser-iac/purser/internal/ruby/library/system"
	"github.com/purser-iac/purser/internal/ruby/library/web"
)

// Libraries returns all of them in a new slice, to which a caller may add its own for [ruby.NewRuntime].
func Libraries() []ruby.Library {
	core := slices.Concat(kernel.Libraries(), []ruby.Library{text.Library(), number.Library()}, collection.Libraries())
	return slices.Concat(core, []ruby.Library{
		base64.Library(), clock.Library(), digest.Library(), digest.OpenSSL(), digest.Zlib(), files.Library(), gem.Library(),
		json.Library(), json.PSONLibrary(), marshal.Library(), network.Library(), ostruct.Library(), pretty.Library(),
		psych.Library(), securerandom.Library(), shellwords.Library(), stringio.Library(), strscan.Library(),
		system.Library(), web.Library(),
	})
}

// Runtime returns the runtime that has just these libraries.
var Runtime = sync.OnceValue(func() *ruby.Runtime { return ruby.NewRuntime(Libraries()...) })
