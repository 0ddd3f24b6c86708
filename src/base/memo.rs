//! A derived value that is cached by its inputs, so that nobody has to say when it is stale.

/// It keeps the values for the last `KEPT` different inputs, with the latest first.
#[derive(Clone, Debug)]
pub struct Memo<Inputs, Value, const KEPT: usize = 1>(Vec<(Inputs, Value)>);

impl<Inputs, Value, const KEPT: usize> Default for Memo<Inputs, Value, KEPT> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Inputs: Clone + PartialEq, Value, const KEPT: usize> Memo<Inputs, Value, KEPT> {
    /// The value for these inputs. `derive` runs only if it has not been kept.
    pub fn get(&mut self, inputs: &Inputs, derive: impl FnOnce(&Inputs) -> Value) -> &mut Value {
        match self.0.iter().position(|(known, _)| known == inputs) {
            Some(index) => self.0[..=index].rotate_right(1),
            None => {
                self.0.truncate(KEPT - 1);
                self.0.insert(0, (inputs.clone(), derive(inputs)));
            }
        }
        &mut self.0[0].1
    }

    /// The value that was last asked for.
    pub fn last(&self) -> Option<&Value> {
        self.0.first().map(|(_, value)| value)
    }
}

#[cfg(test)]
mod tests {
    use super::Memo;

    #[test]
    fn a_value_is_derived_again_only_for_other_inputs() {
        let mut memo = Memo::<_, _>::default();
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
