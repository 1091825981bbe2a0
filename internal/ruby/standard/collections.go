package standard

import (
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/core/collection"
	"github.com/purser-iac/purser/internal/ruby/library/clock"
	"github.com/purser-iac/purser/internal/ruby/library/files"
	"github.com/purser-iac/purser/internal/ruby/library/gem"
	"github.com/purser-iac/purser/internal/ruby/library/marshal"
	"github.com/purser-iac/purser/internal/ruby/library/network"
	"github.com/purser-iac/purser/internal/ruby/library/ostruct"
	"github.com/purser-iac/purser/internal/ruby/library/pretty"
	"github.com/purser-iac/purser/internal/ruby/library/shellwords"
	"github.com/purser-iac/purser/internal/ruby/library/system"
	"github.com/purser-iac/purser/internal/ruby/library/web"
)

func collectionLibraries() []ruby.Library {
	return append(collection.Libraries(),
		clock.Library(),
		files.Library(),
		gem.Library(),
		marshal.Library(),
		network.Library(),
		ostruct.Library(),
		pretty.Library(),
		shellwords.Library(),
		system.Library(),
		web.Library(),
	)
}
