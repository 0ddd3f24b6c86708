//! A derived value that is cached by its inputs, so that nobody has to say when it is stale.

#[derive(Clone, Debug)]
pub struct Memo<Inputs, Value>(Option<(Inputs, Value)>);

impl<Inputs, Value> Default for Memo<Inputs, Value> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Inputs: Clone + PartialEq, Value> Memo<Inputs, Value> {
    /// The value for these inputs. `derive` runs only if they are not the last ones.
    pub fn get(&mut self, inputs: &Inputs, derive: impl FnOnce(&Inputs) -> Value) -> &mut Value {
        self.0.take_if(|(last, _)| last != inputs);
        &mut self.0.get_or_insert_with(|| (inputs.clone(), derive(inputs))).1
    }

    /// The value that was last asked for.
    pub fn last(&self) -> Option<&Value> {
        self.0.as_ref().map(|(_, value)| value)
    }
}

#[cfg(test)]
mod tests {
    use super::Memo;

    #[test]
    fn a_value_is_derived_again_only_for_other_inputs() {
        let mut memo = Memo::default();
        let mut derived = Vec::new();
        for input in [1, 1, 2, 2, 1] {
            let value = memo.get(&input, |&input| {
                derived.push(input);
                input * 10
            });
            assert_eq!(*value, input * 10);
        }
        assert_eq!(derived, [1, 2, 1]);
    }
}
