package puppet_test

import (
	"testing"

	"github.com/purser-iac/purser/internal/puppet/types/typestest"
)

func TestExpressions(t *testing.T) { typestest.Run(t) }
