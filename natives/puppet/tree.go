package puppet

import (
	"errors"
	"fmt"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
)

const treeContainers = "Variant[Array, Hash, Object]"

func treeEach() *Function {
	params := []Param{
		required("tree", "Variant[Iterator, Array, Hash, Object]"),
		optional("options", `Struct[{container_type => Optional[Type], order => Optional[Enum[depth_first, breadth_first]],
			include_root => Optional[Boolean], include_containers => Optional[Boolean], include_values => Optional[Boolean],
			include_refs => Optional[Boolean]}]`),
	}
	// visiting hands a block the last so many of a node's path and value.
	visiting := func(arity int) func(Context, []value.Value, Lambda) (value.Value, error) {
		return func(c Context, args []value.Value, block Lambda) (value.Value, error) {
			return args[0], unlessBreak(walkTree(c, args, func(node *value.Array) error {
				_, err := block.Call(node.Items[2-arity:]...)
				return err
			}))
		}
	}
	return &Function{Name: "tree_each", Signatures: []Signature{
		{Params: params, Block: Block{Type: "Callable[2, 2]"}, Run: visiting(2)},
		{Params: params, Block: Block{Type: "Callable[1, 1]"}, Run: visiting(1)},
		{Params: params, Run: func(c Context, args []value.Value, _ Lambda) (value.Value, error) {
			nodes := value.NewArray()
			err := walkTree(c, args, func(node *value.Array) error { return gather(nodes, node) })
			return types.NewIterator(nodes.Items), err
		}},
	}}
}

// A treeWalk offers each node of a tree as a [path, value] pair.
type treeWalk struct {
	context                                          Context
	containerType                                    types.Type
	breadthFirst, root, containers, values, followed bool
	offer                                            func(node *value.Array) error
}

type treeNode struct {
	path  []value.Value
	value value.Value
}

func walkTree(c Context, args []value.Value, offer func(*value.Array) error) error {
	options, given := optionalArg(args, 1).(*value.Hash)
	if !given {
		options = value.NewHash(0)
	}
	option := func(name string) value.Value {
		v, _ := options.GetString(name)
		return v
	}
	order, _ := value.Text(option("order"))
	w := treeWalk{
		context:      c,
		breadthFirst: order == "breadth_first",
		root:         option("include_root") != value.Bool(false),
		containers:   option("include_containers") != value.Bool(false),
		values:       option("include_values") != value.Bool(false),
		followed:     option("include_refs") == value.Bool(true),
		offer:        offer,
	}
	allowed, err := c.ParseType(treeContainers)
	if err != nil {
		return err
	}
	if w.containerType, given = option("container_type").(types.Type); !given {
		w.containerType = allowed.(types.Type)
	}
	switch {
	case !types.Assignable(allowed.(types.Type), w.containerType):
		return fmt.Errorf("tree_each(): Only Array, Hash, and Object types can be container types, got %s", w.containerType)
	case !w.containers && !w.values:
		return errors.New("tree_each(): Options 'include_containers' and 'include_values' cannot both be false")
	case !types.IsInstance(w.containerType, args[0]):
		return fmt.Errorf("tree_each(): the root is %s, not a container of type %s", types.Label(args[0]), w.containerType)
	}
	value.Bound(args[0])
	return w.from(treeNode{nil, args[0]})
}

func (w *treeWalk) from(root treeNode) error {
	for waiting := []treeNode{root}; len(waiting) > 0; {
		node := waiting[len(waiting)-1]
		if w.breadthFirst {
			node, waiting = waiting[0], waiting[1:]
		} else {
			waiting = waiting[:len(waiting)-1]
		}
		if len(node.path) > value.MaxDepth || len(waiting) > maxGathered {
			return fmt.Errorf("'tree_each' parameter 'tree' %w", errNestedTooDeeply)
		}
		shown := w.values || w.breadthFirst // going by breadth, Puppet overlooks include_values
		if types.IsInstance(w.containerType, node.value) {
			shown = w.containers && (w.root || len(node.path) > 0)
			children := w.childrenOf(node)
			if !w.breadthFirst {
				slices.Reverse(children)
			}
			waiting = append(waiting, children...)
		}
		err := w.context.Interrupted()
		if err == nil && shown {
			err = w.offer(value.NewArray(value.NewArray(slices.Clone(node.path)...), node.value))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *treeWalk) childrenOf(node treeNode) (children []treeNode) {
	add := func(key, v value.Value) {
		children = append(children, treeNode{append(slices.Clip(node.path), key), v})
	}
	switch container := node.value.(type) {
	case *value.Array:
		for i, item := range container.Items {
			add(value.Int(i), item)
		}
	case *value.Hash:
		for _, entry := range container.Entries() {
			add(entry.Key, entry.Value)
		}
	case *types.Object:
		for _, name := range container.Type.AttributeNames(w.followed) {
			v, _ := container.Get(name)
			add(value.NewString(name), v)
		}
	}
	return children
}
